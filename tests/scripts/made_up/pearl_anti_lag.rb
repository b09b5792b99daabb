module SinLag
  MARGEN = 2
end

class Game_Event
  attr_reader :asleep

  def within?(pixel, size)
    (-SinLag::MARGEN..size / 32 + SinLag::MARGEN).cover?((pixel / 32).to_i)
  end

  alias update_awake update
  def update
    exempt = @trigger.to_i > 2 || @event.name.include?("<global>")
    @asleep = !exempt && !(within?(screen_x, Graphics.width) && within?(screen_y, Graphics.height))
    return if @asleep
    update_awake
  end
end

class Sprite_Character
  alias update_awake update
  def update
    return update_awake unless @character.is_a?(Game_Event) && @character.asleep
    end_animation if @character.animation_id > 0
    end_balloon if @character.balloon_id > 0
  end
end
