class Game_Map
  def whole_pixels(cells) (32 * cells).floor / 32.0 end
  def display_x() whole_pixels(@display_x) end
  def display_y() whole_pixels(@display_y) end

  def adjust_x(column)
    wraps = loop_horizontal? && display_x - (width - screen_tile_x) / 2 > column
    wraps ? column - display_x + @map.width : column - display_x
  end

  def adjust_y(row)
    wraps = loop_vertical? && display_y - (height - screen_tile_y) / 2 > row
    wraps ? row - display_y + @map.height : row - display_y
  end
end
