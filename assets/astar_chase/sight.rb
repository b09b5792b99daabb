module AStar
  #----------------------------------------------------------------------------
  # One look by a guard. Its view is a quarter circle in front of it, or a
  # whole circle, less what walls and other tall things hide.
  #----------------------------------------------------------------------------
  class Sight
    OBJECT_TILES = 1..1023    # tabs B to E
    A5_TILES = 1536..1663
    FIRST_WALL_TILE = 4352    # A3 and A4, the buildings and walls
    CLOSED, STAR, COUNTER = 0x0F, 0x10, 0x80

    def initialize(event, range, all_round)
      @event, @range, @all_round = event, range, all_round
    end

    def sees?(target)
      dx = -@event.distance_x_from(target.x)
      dy = -@event.distance_y_from(target.y)
      return false unless in_view?(dx, dy)
      return false unless $game_map.valid?(@event.x, @event.y)
      return false unless $game_map.valid?(target.x, target.y)
      @screens = AStar.stage.screens
      clear_line?(dx, dy, 0) || clear_line?(dx, dy, 1)
    end

    private

    def in_view?(dx, dy)
      return false if dx * dx + dy * dy > @range * (@range + 1)
      return true if @all_round
      case @event.direction
      when 4 then -dx >= dy.abs
      when 6 then dx >= dy.abs
      when 8 then -dy >= dx.abs
      else dy >= dx.abs
      end
    end

    # Follows the cells nearest to a straight line. Where the line runs midway
    # between two cells, `lean` (0 or 1) picks one. Two walls that meet at a
    # corner leave no gap.
    def clear_line?(dx, dy, lean)
      length = [dx.abs, dy.abs].max
      last_x = last_y = 0
      (1..length).all? do |step|
        x, y = [dx, dy].map do |whole|
          (2 * step * whole.abs + length - lean) / (2 * length) * (whole <=> 0)
        end
        corner = x != last_x && y != last_y &&
                 hides?(x, last_y) && hides?(last_x, y)
        last_x, last_y = x, y
        !corner && (step == length || !hides?(x, y))
      end
    end

    def hides?(dx, dy)
      x, y = $game_map.round_x(@event.x + dx), $game_map.round_y(@event.y + dy)
      tall?(x, y) || @screens.any? { |event| event.pos?(x, y) }
    end

    # An impassable object is tall if it stands on a wall or on nothing, or if
    # it has a star tile above it, as the trunk of a tree does.
    def tall?(x, y)
      tiles = [2, 1, 0].map { |layer| tile(x, y, layer) }
      top = tiles.find { |id| id > 0 && !star?(id) }
      return true if top.nil? || wall?(top)
      return false unless OBJECT_TILES.include?(top) && solid?(top)
      above = tile(x, $game_map.round_y(y - 1), 2)
      tiles.last == 0 || wall?(tiles.last) || (above > 0 && star?(above))
    end

    def wall?(id)
      id >= FIRST_WALL_TILE || (A5_TILES.include?(id) && solid?(id))
    end

    def solid?(id)
      flags(id) & (CLOSED | COUNTER) == CLOSED
    end

    def star?(id)
      flags(id) & STAR != 0
    end

    def flags(id)
      $game_map.tileset.flags[id] || STAR
    end

    def tile(x, y, layer)
      y < 0 ? 0 : $game_map.data[x, y, layer] || 0
    end
  end
end
