# Prints what in the Ruby source on standard input the engine's Ruby 1.9.2 might not know.
require 'ripper'

# Listing what is known, not what is new, means that no later method can slip by.
RUBY_1_9_2 = %w[
  abs all? any? attr_accessor attr_reader call concat delete delete_if each each_value empty? equal? find first
  freeze include? inject insert is_a? key? keys map merge method_defined? min new nil? pop private proc rand
  reject reverse! select send shift size times uniq values
].freeze
ENGINE = %w[
  boat code collide_with_characters? distance_x_from distance_y_from driving events followers force_move_route
  frame_count get_character height list loop_horizontal? loop_vertical? map_passable? move_route
  move_route_forcing move_straight move_type normal_priority? passable? pos_nt? repeat ship through tile_id
  trigger vehicle visible? width x y
].freeze
NEW_TOKENS = { on_op: ['&.', '**'], on_qsymbols_beg: nil, on_symbols_beg: nil, on_label: nil, on_label_end: nil,
               on_rational: nil, on_imaginary: nil, on_heredoc_beg: nil }.freeze

def nodes(tree) = tree.is_a?(Array) ? [tree, *tree.flat_map { |child| nodes(child) }] : []

source = $stdin.read
called, defined = [], source.scan(/attr_\w+ (.*)/).join(' ').scan(/\w+/)
nodes(Ripper.sexp(source, raise_errors: true)).each do |node|
  case node
  in [:def, [_, name, _], _, [_, body, *]]
    defined << name
    puts 'endless def' if body.first.is_a?(Symbol)
  in [:defs, _, _, [_, name, _], *] then defined << name
  in [:call | :command_call | :field, _, _, [_, name, _], *] then called << name
  in [:fcall | :vcall | :command, [_, name, _], *] then called << name
  in [:args_add_block, _, [:symbol_literal, [_, [_, name, _]]]] then called << name
  in [:dot2 | :dot3, nil, _] | [:dot2 | :dot3, _, nil] then puts 'open range'
  in [:in, *] then puts 'pattern matching'
  in [:@ident, /\A_\d\z/, _] then puts 'numbered parameter'
  in [:do_block, _, [:bodystmt, _, *clauses]] if clauses.any? then puts 'rescue in a block'
  else nil
  end
end
(called.uniq - defined - RUBY_1_9_2 - ENGINE).grep_v(/\Aastar_stock_/).each { |name| puts name }
Ripper.lex(source).each do |_, kind, text|
  puts text if NEW_TOKENS.key?(kind) && (NEW_TOKENS[kind] || [text]).include?(text)
end
