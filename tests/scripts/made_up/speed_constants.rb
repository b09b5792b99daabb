class Game_CharacterBase
  SPRINT = 0.7

  def real_move_speed() dash? ? @move_speed + SPRINT : @move_speed end
  def distance_per_frame() (2.1**real_move_speed) / 256 end

  alias members_at_stock_speed init_public_members
  def init_public_members
    members_at_stock_speed
    @move_speed = 3.5
  end
end
