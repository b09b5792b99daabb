# Runs commands on the engine's own actors, and prints the party after each.
# Usage: actors.rb SCRIPTS PROJECT < runs.json. The command [0, on a damage floor?] is a step of the player's.
require 'json'
require_relative '../oracle/runtime'

scripts, project = ARGV
module RPG
  # Data classes that read whatever fields their file holds.
  class Plain
    def method_missing(name, *) = instance_variable_get("@#{name}")
    def respond_to_missing?(*) = false
  end
  %w[Actor Class State Skill BaseItem EquipItem Weapon Armor Item UsableItem].each do |name|
    remove_const(name) if const_defined?(name, false)
    const_set(name, ::Class.new(%w[Weapon Armor].include?(name) ? EquipItem : Plain))
  end
  { BaseItem => %w[Feature], Class => %w[Learning], UsableItem => %w[Damage Effect] }.each do |outer, names|
    names.each { |name| outer.const_set(name, ::Class.new(Plain)) }
  end
  System.attr_reader :opt_floor_death, :opt_slip_death
  # This one method is built into the engine, so the scripts do not have it.
  Class.define_method(:exp_for_level) do |level|
    base, extra, a, b = exp_params.map(&:to_f)
    (base * (level - 1.0)**(0.9 + a / 250) * level * (level + 1) / (6 + level**2 / 50.0 / b) + (level - 1) * extra).round
  end
end
SceneManager = Sound = Null.new
Scene_Gameover = nil
%w[ActionResult BaseItem BattlerBase Battler Actor Actors Unit Party Interpreter].each do |name|
  load File.join(scripts, "Game_#{name}.rb")
end
Game_Battler.define_method(:rand) { |_| 0 }
$data_system, $data_actors, $data_classes, $data_weapons, $data_armors, $data_states, $data_skills =
  %w[System Actors Classes Weapons Armors States Skills].map { Marshal.load(File.binread("#{project}/Data/#{_1}.rvdata2")) }
$game_map = $game_message = $game_player = Null.new
$game_player = Struct.new(:on_damage_floor?) { def normal_walk? = true; def refresh = nil }.new

results = JSON.parse($stdin.read).map do |commands|
  $game_actors, $game_party, interpreter = Game_Actors.new, Game_Party.new, Game_Interpreter.allocate
  $game_party.setup_starting_members
  commands.map do |code, *parameters|
    if code.zero?
      $game_player[0] = parameters[0]
      $game_party.increase_steps
      $game_party.on_player_walk
    else
      interpreter.instance_variable_set(:@params, parameters)
      interpreter.send("command_#{code}")
    end
    members = $game_party.members.map do |a|
      [a.id, a.level, a.exp, a.hp, a.mp, (0..7).map { a.param(_1) }, a.states.map(&:id).sort,
       a.equips.map { _1 ? _1.id : 0 }, a.instance_variable_get(:@skills).dup]
    end
    [members, *%i[@weapons @armors].map { $game_party.instance_variable_get(_1).sort }]
  end
end
puts JSON.generate(results)
