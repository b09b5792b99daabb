class Game_Interpreter
  def call_event(number, page = 1, map = $game_map.map_id)
    found = load_data("Data/Map%03d.rvdata2" % map).events[[number, 1].max]
    wanted = found && found.pages[[page, 1].max - 1]
    return unless wanted
    inner = Game_Interpreter.new(@depth + 1)
    inner.setup(wanted.list, same_map? ? @event_id : 0)
    inner.run
  end
end
