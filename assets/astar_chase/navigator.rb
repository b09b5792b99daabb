module AStar
  #----------------------------------------------------------------------------
  # The searches toward one goal, and when to drop them. All the chasers of a
  # kind share one Navigator. A guard has its own for walking to a cell.
  #----------------------------------------------------------------------------
  class Navigator
    STALE_FRAMES = 16         # how long a search trusts its view of the crowd

    # In a large area only chasers this near get a search, and all searches
    # draw on one allowance of cells. Budgets count cells, never time, so that
    # a game plays the same on every computer.
    NEAR_STEPS = 32
    ALLOWANCE_PER_FRAME = 200
    MAX_ALLOWANCE = 1_000

    attr_reader :terrain, :grid

    def initialize(terrain)
      @terrain, @grid = terrain, terrain.grid
      @far_search = FarSearch.new(@grid)
      @searches, @version = {}, nil
      @allowance = MAX_ALLOWANCE
      @frame = Graphics.frame_count
    end

    # A Search that knows the chaser's cheapest routes to the target, or
    # :no_route, or in a large area :not_yet. `give_up` may be nil.
    def guide(chaser, target, give_up)
      cell, goal = @grid.cell_of(chaser), @grid.cell_of(target)
      return :no_route unless cell && goal
      @goal, max_steps = goal, give_up || UNLIMITED
      catch_up
      return :no_route if @grid.distance(cell, goal) > max_steps
      return :no_route if @terrain.components.apart?(cell, goal)
      # Giving up counts steps, so its search takes no notice of the crowd.
      answer = settle(chaser, 1, give_up) if give_up
      answer = settle(chaser, CROWDED) if answer.nil? || answer.is_a?(Search)
      answer == :not_yet ? @far_search.answer(chaser, max_steps) : answer
    end

    # A route to the last guided target that avoids every blocker, or nil.
    def way_round(chaser)
      answer = settle(chaser, WALL)
      answer.route_from(@grid.cell_of(chaser)) if answer.is_a?(Search)
    end

    def update
      return unless @far_search.in_use?
      catch_up
      @far_search.update(@goal, @terrain.components)
    end

    private

    def catch_up
      @terrain.catch_up
      @searches = {} unless @version == @terrain.version
      @version = @terrain.version
      earned = (Graphics.frame_count - @frame).abs * ALLOWANCE_PER_FRAME
      @allowance = [@allowance + earned, MAX_ALLOWANCE].min
      @frame = Graphics.frame_count
    end

    def settle(chaser, crowd_price, max_cost = UNLIMITED)
      cell = @grid.cell_of(chaser)
      far = @grid.distance(cell, @goal) > NEAR_STEPS
      return :not_yet if far && large?
      search = shared_search(chaser, crowd_price)
      settled = proc { search.settled?(cell, max_cost) }
      @allowance -= search.resume(@allowance, &settled)
      search.resume(UNLIMITED, &settled) unless settled.call || large?
      search.answer(cell, max_cost)
    end

    def large?
      @terrain.components.large?(@goal)
    end

    # Begun anew if the goal has moved or its view of the crowd is stale.
    def shared_search(chaser, crowd_price)
      kind = [crowd_price, chaser.astar_party_blocks?]
      search, begun = @searches[kind]
      if search.nil? || search.goal != @goal || @frame - begun >= STALE_FRAMES
        crowd = @terrain.obstacles.crowd(chaser, crowd_price)
        prices = crowd.merge(@terrain.walls)
        search = Search.new(@grid, @goal, @grid.cell_of(chaser), prices)
        @searches[kind] = [search, @frame]
      end
      search
    end
  end
end
