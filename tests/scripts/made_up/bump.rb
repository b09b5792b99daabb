class Game_Player
  def start_map_event(column, row, kinds, solid)
    for found in $game_map.events_xy(column, row)
      next unless found.trigger_in?(kinds)
      found.start if found.normal_priority? == solid
    end
  end
end
