class Game_Player
  SLANTS = { 1 => [4, 2], 3 => [6, 2], 7 => [4, 8], 9 => [6, 8] }

  def move_by_input
    return unless movable? and not $game_map.interpreter.running?
    slant = SLANTS[Input.dir8]
    return move_diagonal_straight(*slant) if slant
    move_straight(Input.dir4) unless Input.dir4.zero?
  end

  def move_diagonal_straight(across, down)
    move_diagonal(across, down)
    unless moving?
      move_straight(across)
      move_straight(down)
    end
  end
end
