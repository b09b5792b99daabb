# The played pace: a player who reads at a fixed speed, the clocks of the stock sprites, and other screens.

# Takes the message window's place in the frame.
stand_in('Window_Message', Class.new(Window))
class Window_Message
  def initialize = @age = 0

  def update
    return unless Oracle.played && $game_message.busy?
    @age += 1
    $game_message.visible = @age < Oracle.text_frames && !$game_message.scroll_mode
    close($game_message) if @age >= Oracle.text_frames
  end

  def close(message)
    if message.choice?
      n = Oracle.answer('choices') || 0
      message.choice_proc.call(n < message.choices.size ? n : [message.choice_cancel_type - 1, 0].max)
    elsif message.num_input?
      $game_variables[message.num_input_variable_id] = (Oracle.answer('numbers') || 0).clamp(0, 10**message.num_input_digits_max - 1)
    elsif message.item_choice?
      $game_variables[message.item_choice_variable_id] = 0
    end
    message.clear
    @age = 0
  end
end

module Played
  SCREENS = [Scene_Battle, Scene_Shop, Scene_Name, Scene_Menu, Scene_Save].freeze

  # Every screen that this frame opened closes at once, and the map scene starts again.
  def self.return_to(map_scene)
    return unless map_scene.scene_changing?
    SceneManager.return while SCREENS.include?(SceneManager.scene.class)
    return if map_scene.scene_changing?
    window = map_scene.instance_variable_get(:@message_window)
    map_scene.dispose_spriteset
    map_scene.start
    map_scene.instance_variable_set(:@message_window, window) # an open message keeps its age
  end

  module Interpreter
    def battle(can_escape, can_lose)
      outcome = Oracle.answer('battles')
      return command_353 if outcome == 'lose' && !can_lose
      @branch[@indent] = { 'escape' => can_escape ? 1 : 0, 'lose' => 2 }.fetch(outcome, 0)
      $game_system.battle_count += 1
      SceneManager.call(Scene_Battle)
      Fiber.yield
    end
  end

  module Scene
    def create_spriteset = Oracle.played ? super : @spriteset = Null.new
  end

  Game_Interpreter.prepend(Interpreter)
  Scene_Map.prepend(Scene)

  # The stock sprites run, less the methods that only draw.
  layers = %w[tilemap parallax shadow weather pictures timer viewports]
  { Spriteset_Map => %w[create update dispose].product(layers).map { |words| words.join('_') },
    Sprite_Character => %w[update_bitmap update_src_rect update_position set_animation_origin animation_set_sprites] }
    .each { |klass, names| klass.prepend(Module.new { names.each { |name| define_method(name) { |*| } } }) }
  Spriteset_Map.prepend(Module.new do
    def create_tilemap = load_tileset
    def load_tileset = @tileset = $game_map.tileset
    def update_viewport_sizes = nil # added by Yanfly's Core Engine
  end)
end
