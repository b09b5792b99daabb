module Jagd
  SCHRECK = 120
  GEDAECHTNIS = 300
end

class Game_Event
  def faces_player?
    across, down = distance_x_from($game_player.x), distance_y_from($game_player.y)
    @direction == (across.abs > down.abs ? (across > 0 ? 4 : 6) : (down > 0 ? 8 : 2))
  end

  def notices?(range)
    return true if @memory > 0
    return false if distance_x_from($game_player.x).abs + distance_y_from($game_player.y).abs > range
    if @see_player == true
      return false unless faces_player?
      @sight_lock = Jagd::GEDAECHTNIS unless @sight_lock.to_i > 0
    end
    @memory = @sight_lock if @sight_lock.to_i > 0
    true
  end

  def roused?(range, speed)
    roused = notices?(range)
    @move_speed = roused ? speed || @move_speed : @page.move_speed
    @startled = false unless roused || @fright > 0
    roused
  end

  def run_away
    return move_random if (x - $game_player.x).abs + (y - $game_player.y).abs >= 20
    die = rand(6)
    die < 4 ? move_away_from_player : die == 4 ? move_random : move_forward
  end

  def show_fright
    @memory -= 1 if @memory >= 0
    return unless @alert_balloon.to_i > 0
    @balloon_id, @startled, @fright = @alert_balloon, true, Jagd::SCHRECK if (@hunting || @fleeing) && !@startled
    @fright -= 1 if @startled
  end

  alias move_calmly update_self_movement
  def update_self_movement
    @memory ||= 0
    @fright ||= 0
    @hunting = roused?(@chase_range, @chase_speed) if @chase_range && !@erased
    @fleeing = roused?(@flee_range, @flee_speed) if @flee_range && !@erased
    if @stop_count == 0 || !(@hunting || @fleeing) then move_calmly
    elsif @hunting then move_type_toward_player
    else run_away
    end
    show_fright unless @erased
  end
end
