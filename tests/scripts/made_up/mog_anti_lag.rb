module MOG_ANTI_LAG
  UPDATE_OUT_SCREEN_RANGE = 3
end

class Game_Event
  attr_reader :asleep

  alias settings_before_sleep setup_page_settings
  def setup_page_settings
    settings_before_sleep
    @restless ||= @list.any? { |line| line.code == 108 && line.parameters[0].include?("<Force Update>") }
  end

  def within?(cell, camera, pixels)
    margin = MOG_ANTI_LAG::UPDATE_OUT_SCREEN_RANGE
    (-margin..pixels / 32 - 1 + margin).cover?(cell - camera.truncate)
  end

  alias update_awake update
  def update
    exempt = @restless || @trigger.to_i > 2 || $game_map.loop_horizontal? || $game_map.loop_vertical?
    seen = within?(x, $game_map.display_x, Graphics.width) && within?(y, $game_map.display_y, Graphics.height)
    @asleep = !(exempt || seen)
    update_awake unless @asleep
  end
end

class Sprite_Character
  alias update_awake update
  def update
    update_awake unless @character.is_a?(Game_Event) && @character.asleep
  end
end
