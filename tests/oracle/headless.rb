# Laid over the stock classes: stand-ins for all that draws, sounds or fights, and the hooks that write a trace.

# Stock classes that only draw, play or fight give way to stand-ins.
def stand_in(name, value = Class.new(Null))
  Object.send(:remove_const, name) if Object.const_defined?(name)
  Object.const_set(name, value)
end
%w[Game_Screen Game_Pictures Game_Picture Game_Troop Game_Enemy Game_Action Game_ActionResult Window_ScrollText Window_MapName
   Scene_Gameover Scene_Title Scene_Battle Scene_Shop Scene_Name Scene_Menu Scene_Save].each { |name| stand_in(name) }
%w[BattleManager Sound Cache Window_MenuCommand].each { |name| stand_in(name, Null.new) }

# Actors are only identities: no HP, states or equipment.
stand_in('Game_Actor', Class.new)
class Game_Actor
  def initialize(id) = @actor_id = id
  def id = @actor_id
  def exist? = true
  def alive? = true
  def character_name = ''
  def character_index = 0
  def name = ''
  def equips = []
  def party_ability(_) = false
  def on_player_walk = nil
  def setup(_) = nil
end

module Headless
  # Ruby text stored in project data is not evaluated, unless the scenario asks for it and the text is listed.
  module NoEval
    private def eval(_text) = Oracle.run_call?(_text) && instance_eval(_text)
  end

  module CountDraws
    private def rand(*args) = Oracle.draw(*args)
  end

  module Interpreter
    [*132..138, 283, 284, *311..340].each { |code| define_method("command_#{code}") {} }
    [101, *103..105, 212, 213, 302, 303, 351, 352].each { |code| define_method("command_#{code}") { super() if Oracle.played } }
    def command_102 = Oracle.played ? super : @branch[@indent] = 0
    def command_301 = Oracle.played ? battle(*@params[2, 2]) : @branch[@indent] = 0
    def command_355 = (super if Oracle.script_calls)
    def command_122 = (super if @params[3] != 4 || Oracle.run_call?(@params[4]))
    def command_353 = (Oracle.note(game_over: true); super)
    def command_354 = (Oracle.note(title: true); super)
    def check_overflow = (raise 'common events nested 100 deep' if @depth >= 100)
    def execute_command = (Oracle.count_command; super)
    def game_data_operand(kind, a, b) = kind == 3 || kind == 4 || (kind == 5 && b > 2) ? 0 : super

    def command_111
      @params = [-1] if @params[0] == 5 || (@params[0] == 4 && @params[2] != 0) # an unknown test is false
      super
    end

    def update = (super if Oracle.commands)
  end

  module Map
    def setup_starting_event = Oracle.commands ? super : (refresh if need_refresh; false)
  end

  module Event
    def start
      return if empty?
      if Oracle.commands
        Oracle.note(start: id) unless starting
        super
      elsif trigger != 3
        Oracle.note(start: id)
      end
    end
  end

  module Player
    def make_encounter_count = nil
    def update_encounter = nil
    def encounter = false

    def perform_transfer
      Oracle.note(transfer: [@new_map_id, @new_x, @new_y])
      Oracle.forget_positions if @new_map_id != $game_map.map_id
      super
    end
  end

  module Temp
    def fade_type = Oracle.fades ? super : 2
  end

  module Switches
    def []=(id, value)
      Oracle.note(switch: id, value: !!value) if !self[id] != !value
      super
    end
  end

  [Game_Character, Game_Interpreter].each { |k| k.include(NoEval, CountDraws) }
  { Game_Interpreter => Interpreter, Game_Map => Map, Game_Event => Event, Game_Player => Player,
    Game_Temp => Temp, Game_Switches => Switches }.each { |klass, rules| klass.prepend(rules) }
end
