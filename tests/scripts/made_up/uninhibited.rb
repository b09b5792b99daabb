class Game_Event
  ROAMS = "<uninhibited>"

  alias_method :settings_without_roaming, :setup_page_settings
  def setup_page_settings
    settings_without_roaming
    notes = @list.take_while { |line| [108, 408].include?(line.code) }.map { |line| line.parameters[0] }
    @roams = [@event.name, *notes].any? { |text| text.include?(ROAMS) }
  end

  def update_self_movement
    return unless @roams || near_the_screen?
    return unless stop_count_threshold < @stop_count
    if @move_type == 3 then move_type_custom
    elsif @move_type == 2 then move_type_toward_player
    elsif @move_type == 1 then move_type_random
    end
  end
end
