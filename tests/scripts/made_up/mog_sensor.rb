module Fuehler
  SCHALTER = "D"
end

class Game_Event
  alias update_blind update
  def update
    update_blind
    reach = @event.name[/<Sensor(\d+)>/, 1].to_i
    return if reach.zero?
    near = reach >= (x - $game_player.x).abs + (y - $game_player.y).abs
    return if $game_self_switches[[@map_id, id, Fuehler::SCHALTER]] == near
    $game_self_switches[[@map_id, id, Fuehler::SCHALTER]] = near
    refresh
  end
end
