class Game_CharacterBase
  alias cut_corner move_diagonal
  def move_diagonal(across, down)
    if passable?(x, y, down)
      passable?(x, y, across) ? cut_corner(across, down) : move_straight(down)
    elsif passable?(x, y, across)
      move_straight(across)
    else
      @move_succeed = false
    end
  end
end

class Game_Player
  def move_by_input
    return if $game_map.interpreter.running?
    return unless movable?
    arrows = Input.dir8
    slanted = arrows % 2 == 1
    move_diagonal(arrows % 6 == 1 ? 4 : 6, arrows > 5 ? 8 : 2) if slanted
    move_straight(Input.dir4) unless arrows == 0 || (slanted && @move_succeed)
  end
end
