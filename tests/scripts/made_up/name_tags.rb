module Marks
  BACKWARDS = "[PR]"
  GHOST = "[PM]"
  SLIM = "[PE]"
  SWIMMER = "[PT]"
  WATERS = [2, 3, 4]
end

class Game_Event
  def marked?(mark) @event.name.include?(mark) || @character_name.include?(mark) end

  alias bumps_unmarked? collide_with_events?
  def collide_with_events?(x, y) !marked?(Marks::SLIM) && bumps_unmarked?(x, y) end

  alias open_unmarked? map_passable?
  def map_passable?(x, y, d)
    return true if marked?(Marks::GHOST)
    return true if marked?(Marks::SWIMMER) && Marks::WATERS.include?($game_map.terrain_tag(x, y))
    marked?(Marks::BACKWARDS) ? !open_unmarked?(x, y, d) : open_unmarked?(x, y, d)
  end
end
