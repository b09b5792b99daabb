module AStar
  #----------------------------------------------------------------------------
  # To learn that there is no route, A* must try every cell, and start again
  # whenever the goal moves. But which cells are joined to which stays true
  # until a wall or an edge changes, so it is found once and remembered.
  # Each area grows only as far as a question needs; two that meet are merged.
  #----------------------------------------------------------------------------
  class Components
    # Cells that are known to be joined. The frontier is yet to be grown from.
    class Area
      attr_accessor :size, :frontier, :merged_into

      def initialize(cell)
        @size, @frontier, @merged_into = 1, [cell], nil
      end

      def complete?
        @frontier.empty?
      end
    end

    # The goal's side grows faster, since all chasers gain by it. The other
    # grows at all so that a chaser in a cage is found out early.
    GOAL_GROWTH = 48
    START_GROWTH = 2

    attr_reader :walls

    def initialize(grid, walls)
      @grid, @walls, @barred = grid, walls, grid.barred
      @areas = []
    end

    # Whether it is certain that no route joins two cells, which must not be
    # neighbouring walls. Only a large area can leave that uncertain.
    def apart?(start, goal)
      while true
        here, there = at(start), at(goal)
        return false unless (here & there).empty?
        return true if there.all?(&:complete?) || here.all?(&:complete?)
        here.each { |area| grow(area, START_GROWTH) }
        return false if too_many_cells?(there)
        there.each { |area| grow(area, GOAL_GROWTH) }
      end
    end

    def large?(goal)
      @grid.size > EXACT_CELLS && !explore(goal)
    end

    # Grows the cell's area to its end. False if it is too large for that.
    def explore(cell)
      until too_many_cells?(areas = at(cell))
        return true if areas.all?(&:complete?)
        areas.each { |area| grow(area, GOAL_GROWTH) }
      end
      false
    end

    private

    # A wall at either end of a route is in nobody's way, so from a wall all
    # the areas beside it can be used.
    def at(cell)
      beside = @grid.offsets(cell).map { |offset| cell + offset }
      return [area_of(cell)] unless wall?(cell)
      beside.reject { |there| wall?(there) }.map { |there| area_of(there) }.uniq
    end

    def wall?(cell)
      @walls[cell] || @barred[cell]
    end

    def area_of(cell)
      area = @areas[cell] ||= Area.new(cell)
      area = area.merged_into while area.merged_into
      area
    end

    def too_many_cells?(areas)
      areas.map(&:size).inject(0, :+) > EXACT_CELLS
    end

    def grow(area, count)
      count.times do
        cell = area.frontier.shift or break
        @grid.offsets(cell).each do |offset|
          there = cell + offset
          if (known = @areas[there])
            area = merge(area, area_of(there)) unless known == area
          elsif !wall?(there)
            @areas[there] = area
            area.frontier << there
            area.size += 1
          end
        end
      end
    end

    def merge(large, small)
      return large if large == small
      large, small = small, large if small.size > large.size
      large.size += small.size
      large.frontier.concat(small.frontier)
      small.frontier, small.merged_into = [], large
      large
    end
  end
end
