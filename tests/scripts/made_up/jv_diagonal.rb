module JvScripts
  module Dirs8
    Switch = 0
    DiagonalSuffix = "_di"
  end
end

class Game_CharacterBase
  alias slant_unturned move_diagonal
  def move_diagonal(across, down)
    slant_unturned(across, down)
    return if @direction_fix || !@character_name.include?(JvScripts::Dirs8::DiagonalSuffix)
    @direction = across == 4 ? (down == 2 ? 2 : 4) : (down == 2 ? 6 : 8)
  end
end

class Game_Player
  alias four_ways move_by_input
  def move_by_input
    allowed = JvScripts::Dirs8::Switch == 0 || $game_switches[JvScripts::Dirs8::Switch]
    return four_ways unless allowed && Input.dir8 % 2 == 1
    return if $game_map.interpreter.running? || !movable?
    move_diagonal([1, 7].include?(Input.dir8) ? 4 : 6, Input.dir8 < 5 ? 2 : 8)
  end
end
