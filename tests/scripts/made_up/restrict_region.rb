module Zonen
  ALLE = [61]
  SPIELER = [62]
  FIGUREN = [63]
  LINE = /<(all|player|npc)[ _]restrict:([\d, ]+)>/i
end

class Game_Map
  def closed_to(who, always)
    always + @map.note.scan(Zonen::LINE).flat_map { |name, ids| name.downcase == who ? ids.split(",").map(&:to_i) : [] }
  end
end

class Game_CharacterBase
  alias passable_anywhere? passable?
  def passable?(x, y, d)
    region = $game_map.region_id($game_map.x_with_direction(x, d), $game_map.y_with_direction(y, d))
    if is_a?(Game_Player) || is_a?(Game_Event)
      own = is_a?(Game_Player) ? $game_map.closed_to("player", Zonen::SPIELER) : $game_map.closed_to("npc", Zonen::FIGUREN)
      return false if $game_map.closed_to("all", Zonen::ALLE).include?(region)
      return false if !@through && own.include?(region)
    end
    passable_anywhere?(x, y, d)
  end
end
