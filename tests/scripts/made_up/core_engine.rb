($imported ||= {})["YEA-CoreEngine"] = true
module Kern
  SIZE = [640, 480]
  TEMPO = 3
end
Graphics.resize_screen(*Kern::SIZE)

class Sprite_Base
  def set_animation_rate() @ani_rate = Kern::TEMPO end
end

class Game_Event
  def near_the_screen?(*)
    across = $game_map.adjust_x(@real_x) - Graphics.width / 64
    down = $game_map.adjust_y(@real_y) - Graphics.height / 64
    across.abs <= Graphics.width / 32 - 5 and down.abs <= Graphics.height / 32 - 5
  end
end

class Game_Map
  def scroll_right(cells)
    @display_x = loop_horizontal? ? (@display_x + cells) % (256 * width) : [@display_x + cells, [width - screen_tile_x, 0].max].min
  end

  def scroll_down(cells)
    @display_y = loop_vertical? ? (@display_y + cells) % (256 * height) : [@display_y + cells, [height - screen_tile_y, 0].max].min
  end
end
