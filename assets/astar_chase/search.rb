module AStar
  #----------------------------------------------------------------------------
  # A*. A cell is one number, y * width + x. Each cell that the search has seen
  # has three more:
  #
  #   G  the cost of the best route found so far from the cell to the goal
  #   H  an estimate, never too high, of the cost from the walker to the cell
  #   F  G + H: the least that a whole route through the cell could cost
  #
  # It always expands an open cell with the lowest F, offering each neighbour
  # a route through that cell. No later offer can beat a lowest F, so the
  # expanded cell's G is final, and the cell is closed.
  #
  # It runs backward, from the goal to the walker (the `aim`). Every closed
  # cell then knows its way to the goal, so one search serves a whole pack: it
  # just resumes for a chaser that it has not reached yet. With no aim, H is 0
  # and it spreads evenly, which is Dijkstra's algorithm.
  #----------------------------------------------------------------------------
  class Search
    attr_reader :goal

    # `prices` holds the cells that cost more than 1 to enter.
    def initialize(grid, goal, aim, prices)
      @grid, @goal, @prices = grid, goal, prices
      @width, @barred = grid.width, grid.barred
      @h_by_column, @h_by_row = grid.distances_from(aim)
      # Arrays are faster, but too large to make for a few cells of a huge map.
      sparse = aim && grid.size > 2 * EXACT_CELLS
      @g, @closed = Array.new(2) { sparse ? {} : Array.new(grid.size) }
      @g[goal] = 0
      @lowest_f = estimate(goal)
      @open = { @lowest_f => [goal] }       # a stack of cells for each F
    end

    def cost(cell)
      @g[cell] || UNLIMITED
    end

    def closed?(cell)
      @closed[cell]
    end

    # Whether every cell with a route is closed.
    def exhausted?
      @open.empty?
    end

    # Whether all the cell's cheapest routes are known, or it is certain that
    # none costs `max_cost` or less.
    def settled?(cell, max_cost)
      return true if exhausted?
      least = @lowest_f - estimate(cell)
      least > max_cost || (@g[cell] ? least > @g[cell] : false)
    end

    # The search itself if it can guide the cell, else :no_route or :not_yet.
    def answer(cell, max_cost)
      return :not_yet unless settled?(cell, max_cost)
      @g[cell] && @g[cell] <= max_cost ? self : :no_route
    end

    # Expands up to `budget` cells, and returns how many. It stops once `last`
    # is closed, or if the block is satisfied when F is about to rise.
    def resume(budget, last = nil)
      spent = 0
      until spent >= budget || exhausted? || yield
        stack = @open[@lowest_f]
        while spent < budget && (cell = stack.pop)
          expand(cell) unless @closed[cell]   # It may have had a better offer.
          spent += 1
          break if cell == last
        end
        next_level if stack.empty?
      end
      spent
    end

    # Each direction that lies on a cheapest route, with the cell it leads to.
    def next_steps(cell)
      steps = {}
      @grid.links(cell).each do |direction, offset|
        there = cell + offset
        steps[direction] = there if cost(there) + price(there) == @g[cell]
      end
      steps
    end

    # One cheapest route, in walking order: { cell => [direction, next cell] }.
    def route_from(cell)
      route = {}
      until (steps = next_steps(cell)).empty?
        direction = @grid.by_preference(steps.keys, cell, @goal).first
        route[cell] = [direction, steps[direction]]
        cell = steps[direction]
      end
      route
    end

    private

    def expand(cell)
      @closed[cell] = true
      offsets = @grid.offsets(cell)
      toll = price(cell)
      return if toll.equal?(WALL)   # A route may begin here, but not enter.
      g = @g[cell] + toll
      offsets.each do |offset|
        there = cell + offset
        known = @g[there]
        next if known && known <= g
        @g[there] = g
        (@open[g + estimate(there)] ||= []) << there
      end
    end

    def next_level
      @open.delete(@lowest_f)
      @lowest_f = @open.keys.min
    end

    def estimate(cell)
      @h_by_column[cell % @width] + @h_by_row[cell / @width]
    end

    def price(cell)
      return 1 if cell == @goal
      @barred[cell] ? WALL : @prices[cell] || 1
    end
  end
end
