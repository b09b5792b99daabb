class Game_Character
  Spot = Struct.new(:x, :y)

  def ahead(cells, d = @direction) [{ 4 => -cells, 6 => cells }.fetch(d, 0), { 8 => -cells, 2 => cells }.fetch(d, 0)] end

  def move_toward_xy(x, y) move_toward_character(Spot.new(x, y)) end
  def move_away_from_xy(x, y) move_away_from_character(Spot.new(x, y)) end
  def move_toward_event(n) move_toward_character($game_map.events[n]) end
  def move_away_from_event(n) move_away_from_character($game_map.events[n]) end
  def turn_toward_event(n) turn_toward_character($game_map.events[n]) end

  def jump_to(x, y) jump(-distance_x_from(x), -distance_y_from(y)) end
  def jump_forward(cells) jump(*ahead(cells)) end
  def jump_to_char(n)
    goal = n > 0 ? $game_map.events[n] : $game_player
    jump_to(goal.x, goal.y)
  end

  def repeat(times) @laps, @lap_start = times - 1, @move_route_index end
  def end_repeat() @laps, @move_route_index = @laps - 1, @lap_start if @laps.to_i > 0 end
  def repeat_next(times) @encores = times - 1 end

  alias perform_once process_move_command
  def process_move_command(command)
    if @encores.to_i > 0
      @encores -= 1
      @move_route_index -= 1
    end
    perform_once(command)
  end

  def wait(least, most) @wait_count = least + rand((least - most).abs) end
  def fadeout(by) @move_route_index -= 1 if (@opacity -= by) > 0 end
  def fadein(by) @move_route_index -= 1 if (@opacity += by) < 255 end
  def self_switch(letter, value, n = @id) $game_self_switches[[@map_id, n, letter]] = value end
  def balloon(n) @balloon_id = n end
  def anim(n) @animation_id = n end
  def char_level(n) @priority_type = n end
  def set_char(name, index, _column, d) @character_name, @character_index, @direction = name, index - 1, d end

  def activate_event(reach)
    across, down = ahead(reach == 0 ? 0 : 1)
    ($game_map.events_xy(x + across, y + down) - [self]).each(&:start)
  end

  def random_region(*regions)
    d = 2 + 2 * rand(4)
    across, down = ahead(1, d)
    move_straight(d, false) if regions.include?($game_map.region_id(x + across, y + down))
  end
end
