module AStar
  #----------------------------------------------------------------------------
  # One event's side of a chase: which step to take, and what to do in a jam.
  #----------------------------------------------------------------------------
  class Pursuit
    JAM_FRAMES = 60

    # Whether the last search found a route. It keeps the event awake off
    # screen, where the engine would freeze it half way through a detour.
    attr_reader :has_route

    attr_reader :giving_way

    def initialize(event)
      @event = event
      @giving_way = GivingWay.new(event)
      @has_route = false
      start_afresh
    end

    def start_afresh
      @detour, @detour_until = {}, 0
      @blocked_at, @blocked_since = nil, 0
    end

    # Takes this turn's step. Returns false to leave the turn to the engine.
    def step_toward(target, give_up)
      return touch(target) if @event.astar_distance(target) <= 1
      head_for(target, AStar.stage.navigator(@event), give_up) == :stepped
    end

    # Returns :stepped if it tried a step, even one that somebody blocked.
    # Otherwise :no_route, :not_yet, or :refused by another script.
    def head_for(target, navigator, give_up)
      @navigator, @grid = navigator, navigator.grid
      answer = navigator.guide(@event, target, give_up)
      @has_route, @detour = false, {} if answer == :no_route
      return answer unless answer.is_a?(Search)
      @has_route = true
      cell = @grid.cell_of(@event)
      direction = choose(answer, cell, @grid.cell_of(target))
      direction ? take(cell, direction) : :not_yet
    end

    private

    # Without Event Touch it keeps the engine's dice, and so mills about.
    def touch(target)
      event_touch = @event.trigger == 2
      @event.astar_stock_move_toward_character(target) if event_touch
      event_touch
    end

    def choose(search, cell, goal)
      @detour = {} unless keeps_to_detour?(search, cell)
      steps = @detour[cell] ? Hash[*@detour[cell]] : search.next_steps(cell)
      directions = @grid.by_preference(steps.keys, cell, goal)
      free = directions.find { |direction| !occupied?(steps[direction]) }
      free || (jammed?(cell) && leave_jam(search, cell)) || directions.first
    end

    def keeps_to_detour?(search, cell)
      @detour[cell] && search.cost(cell) >= @detour_until &&
        @grid.links(cell).key?(@detour[cell].first)
    end

    def occupied?(cell)
      @event.collide_with_characters?(cell % @grid.width, cell / @grid.width)
    end

    def jammed?(cell)
      @blocked_at == cell && Graphics.frame_count - @blocked_since >= JAM_FRAMES
    end

    # Takes a way round, however long. If there is none, a random step may let
    # the blocker by.
    def leave_jam(search, cell)
      @blocked_at, @detour = nil, {}
      free = @event.astar_free_directions
      return nil if free.empty?
      way_round = @navigator.way_round(@event)
      return @event.astar_pick(free) unless way_round
      # The blocker's leaving is not enough to turn the chaser back, or a
      # pacing guard would keep it dithering.
      @detour, @detour_until = way_round, search.cost(cell) - (CROWDED - 1)
      @detour[cell].first
    end

    def take(cell, direction)
      if @event.astar_step(direction)
        @blocked_at = nil
        @giving_way.forget_pushes
        return :stepped
      end
      if @blocked_at != cell
        @blocked_at, @blocked_since = cell, Graphics.frame_count
      end
      offset = @grid.links(cell)[direction]
      return :stepped if offset.nil? || occupied?(cell + offset)
      # Nobody is in the way, so another script has forbidden the step.
      @navigator.terrain.step_refused(cell, direction)
      @detour = {}
      :refused
    end
  end
end
