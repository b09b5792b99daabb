# Reads a JSON list of programs, and prints what Ruby makes of each.
require 'json'

class Variables
  def initialize = @data = []
  def [](id) = @data[id] || 0
  def []=(id, value)
    @data[id] = value
  end
end

def described(value, depth = 0)
  return 'deep' if depth > 8
  case value
  when Array then value.map { |item| described(item, depth + 1) }
  when Float then "float #{value.nan? ? 'nan' : [value].pack('G').unpack1('H*')}"
  when Integer then "integer #{value}"
  when String then "text #{value}"
  when Symbol then "symbol #{value}"
  else value
  end
end

$VERBOSE = nil
String.undef_method(:-@, :+@) # The engine's Ruby 1.9 has neither.
results = JSON.parse($stdin.read).map do |program|
  $game_variables = Variables.new
  described(Object.new.instance_eval(program))
rescue SyntaxError
  'not Ruby'
rescue StandardError
  'raises'
end
puts JSON.generate(results)
