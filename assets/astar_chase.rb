#==============================================================================
# A* Chase, for RPG Maker VX Ace. Written by `rpgsim export-script`.
#
# Paste it into a new section under Materials, above Main. Events set to
# Approach, and routes with Move toward Player, then find their way round
# walls, by the same steps that rpgsim shows. It adds nothing to saved games.
#
# Script calls:
#   goto_AStar(x, y)       In a move route or an event: walk to that cell.
#   goto_AStar(x, y, id)   In an event: send event `id`, or -1 for the player.
#   AStar.make_route([x, y], [x, y], character)      A move route, or nil.
#   AStar.forget           Read the map anew, after a script has changed it.
#==============================================================================

module AStar
  # :near    a chaser sets off when it is near the screen, like any event.
  # :always  chasers set off from anywhere on the map.
  WAKE = :near

  # A number of steps: a chaser whose route is longer acts as it would without
  # this script. With nil, no route is too long.
  GIVE_UP = nil

  # The number of a game switch. While it is ON, all events act as they would
  # without this script. With nil, there is no such switch.
  OFF_SWITCH = nil

  #============================================================================
  # The settings end here. To learn A*, start at class Search.
  #
  #   Grid       which steps the tiles allow
  #   Search     A* itself
  #   Regions    whether there is a route at all
  #   FarField   rough guidance on very large maps
  #   Obstacles  who is in the way
  #   Navigator  the searches that a map's chasers share
  #   Pursuit    one chaser's choice of step
  #============================================================================

  # Down, left, right, up. As on a keypad, the opposite of d is 10 - d.
  DIRECTIONS = [2, 4, 6, 8].freeze
  UNLIMITED = Float::INFINITY

  # Entering a cell costs 1, unless it is CROWDED by someone who may move on
  # (so a pack spreads out and flanks) or is a WALL.
  CROWDED = 9
  WALL = UNLIMITED

  # Where the target's region has at most this many cells, answers are exact.
  EXACT_CELLS = 10_000

  #----------------------------------------------------------------------------
  # The map as a graph. A cell is one number, y * width + x. The engine is
  # asked about an edge when a search first gets there, so scripts that change
  # passability are obeyed, and parts of the map that nobody visits are free.
  #----------------------------------------------------------------------------
  class Grid
    attr_reader :width, :size

    def initialize(walker)
      @walker = walker
      @width, @height = $game_map.width, $game_map.height
      @loop_x, @loop_y = $game_map.loop_horizontal?, $game_map.loop_vertical?
      @size = @width * @height
      @links = []
      @shared_links = {}
      @hemmed_in = {}       # the cells with a closed edge, longest known first
      @doubts = 0
    end

    # Nil off the map.
    def cell_at(x, y)
      y * @width + x if x >= 0 && x < @width && y >= 0 && y < @height
    end

    def cell_of(character)
      cell_at(character.x, character.y)
    end

    # For each open direction, what a step that way adds to the cell's number.
    def links(cell)
      @links[cell] ||= read_links(cell)
    end

    # The fewest steps between two cells if nothing stood in the way.
    def distance(from, to)
      gap(from % @width, to % @width, @width, @loop_x).abs +
        gap(from / @width, to / @width, @height, @loop_y).abs
    end

    # Sorts directions: first those that the stock engine would try, in its
    # order. On open ground a chaser therefore walks like a stock one.
    def by_preference(directions, from, to)
      return directions if directions.size < 2
      sx = gap(from % @width, to % @width, @width, @loop_x)
      sy = gap(from / @width, to / @width, @height, @loop_y)
      greedy = []
      greedy << (sy > 0 ? 8 : 2) if sy != 0
      greedy << (sx > 0 ? 4 : 6) if sx != 0
      greedy.reverse! if sx.abs > sy.abs
      (greedy & directions) | directions
    end

    def forget(cell)
      @links[cell] = nil
      DIRECTIONS.each do |direction|
        there = neighbour(cell, direction)
        @links[there] = nil if there
      end
    end

    # Another script may have opened any closed edge. (One that it has closed
    # is found out by the chaser who walks into it.)
    def doubt_closed_edges
      @doubts = @hemmed_in.size
    end

    # Looks again at up to `count` doubted cells. True if an edge has opened.
    def resolve_doubts(count)
      opened = false
      [count, @doubts].min.times do
        @doubts -= 1
        cell, = @hemmed_in.shift
        @hemmed_in[cell] = true
        opened = true if recheck(cell, DIRECTIONS - links(cell).keys)
      end
      opened
    end

    # Asks the engine again about some edges. True if one has changed.
    def recheck(cell, directions)
      known = links(cell)
      changed = directions.any? do |direction|
        there = neighbour(cell, direction)
        there && !open?(cell, direction, there) == known.key?(direction)
      end
      forget(cell) if changed
      changed
    end

    private

    def read_links(cell)
      links = {}
      DIRECTIONS.each do |direction|
        there = neighbour(cell, direction)
        next unless there
        back = @links[there]
        if back ? back[10 - direction] : open?(cell, direction, there)
          links[direction] = there - cell
        else
          @hemmed_in[cell] = true
        end
      end
      # Cells that are alike share one Hash, which spares the garbage collector.
      @shared_links[links] ||= links
    end

    # `map_passable?` looks at one cell only, and a step needs both to agree.
    def open?(cell, direction, there)
      return true if @walker.through
      @walker.map_passable?(cell % @width, cell / @width, direction) &&
        @walker.map_passable?(there % @width, there / @width, 10 - direction)
    end

    def neighbour(cell, direction)
      x, y = cell % @width, cell / @width
      case direction
      when 2 then y < @height - 1 ? cell + @width : (x if @loop_y)
      when 4 then x > 0 ? cell - 1 : (cell + @width - 1 if @loop_x)
      when 6 then x < @width - 1 ? cell + 1 : (cell - x if @loop_x)
      when 8 then y > 0 ? cell - @width : (@size - @width + x if @loop_y)
      end
    end

    # `from` minus `to` along one axis, across the seam where that is shorter.
    def gap(from, to, length, loops)
      gap = from - to
      return gap unless loops && gap.abs > length / 2
      gap < 0 ? gap + length : gap - length
    end
  end

  #----------------------------------------------------------------------------
  # A*. Each cell that the search has seen has three numbers:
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
      @grid, @goal, @aim = grid, goal, aim
      @prices = prices.merge(goal => 1)
      # An aimed search sees few cells; one without an aim may see them all.
      @g, @closed = Array.new(2) { aim ? {} : Array.new(grid.size) }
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
      exhausted? || @lowest_f > [cost(cell), max_cost].min + estimate(cell)
    end

    # The search itself if it can guide the cell, else :no_route or :not_yet.
    def answer(cell, max_cost)
      return :not_yet unless settled?(cell, max_cost)
      @g[cell] && @g[cell] <= max_cost ? self : :no_route
    end

    # Expands cells until the block is satisfied, but no more than `budget`.
    # Returns how many it expanded.
    def resume(budget)
      spent = 0
      until spent >= budget || exhausted? || yield
        expand(@open[@lowest_f].pop)
        next_level if @open[@lowest_f].empty?
        spent += 1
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
      return if @closed[cell]       # It came up before, with a better offer.
      @closed[cell] = true
      g = @g[cell] + price(cell)
      return if g == WALL           # A route may begin here, but not enter.
      @grid.links(cell).each_value do |offset|
        there = cell + offset
        next if @g[there] && @g[there] <= g
        @g[there] = g
        (@open[g + estimate(there)] ||= []) << there
      end
    end

    def next_level
      @open.delete(@lowest_f)
      @lowest_f = @open.keys.min
    end

    def estimate(cell)
      @aim ? @grid.distance(cell, @aim) : 0
    end

    def price(cell)
      @prices[cell] || 1
    end
  end

  #----------------------------------------------------------------------------
  # To learn that there is no route, A* must try every cell, and start again
  # whenever the goal moves. But which cells are joined to which stays true
  # until a wall or an edge changes, so it is found once and remembered.
  # Regions grow only as far as a question needs, and merge when they meet.
  #----------------------------------------------------------------------------
  class Regions
    class Region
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
      @grid, @walls = grid, walls
      @regions = []
    end

    # Whether it is certain that no route joins two cells, which must not be
    # neighbours. Only a large region can leave that uncertain.
    def apart?(start, goal)
      while true
        here, there = at(start), at(goal)
        return false unless (here & there).empty?
        return true if there.all?(&:complete?) || here.all?(&:complete?)
        here.each { |region| grow(region, START_GROWTH) }
        return false if too_many_cells?(there)
        there.each { |region| grow(region, GOAL_GROWTH) }
      end
    end

    def large?(goal)
      return false if @grid.size <= EXACT_CELLS
      until too_many_cells?(regions = at(goal))
        return false if regions.all?(&:complete?)
        regions.each { |region| grow(region, GOAL_GROWTH) }
      end
      true
    end

    private

    # A wall at either end of a route is in nobody's way, so from a wall all
    # the regions beside it can be used.
    def at(cell)
      return [region_of(cell)] unless @walls[cell]
      beside = @grid.links(cell).values.map { |offset| cell + offset }
      beside.reject { |there| @walls[there] }.map { |c| region_of(c) }.uniq
    end

    def region_of(cell)
      region = @regions[cell] ||= Region.new(cell)
      region = region.merged_into while region.merged_into
      region
    end

    def too_many_cells?(regions)
      regions.map(&:size).inject(0, :+) > EXACT_CELLS
    end

    def grow(region, count)
      count.times do
        cell = region.frontier.shift or break
        @grid.links(cell).each_value do |offset|
          there = cell + offset
          if @regions[there]
            next if @regions[there] == region
            region = merge(region, region_of(there))
          elsif !@walls[there]
            @regions[there] = region
            region.frontier << there
            region.size += 1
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

  #----------------------------------------------------------------------------
  # Guidance in a region too large to search in one frame. A search spreads
  # from the target, a slice each frame, until it has reached all its readers.
  # If it is out of date by then another begins, and they read the old one
  # until the new one arrives. Far away, an old position is good enough.
  #----------------------------------------------------------------------------
  class FarField
    CELLS_PER_FRAME = 400
    IDLE_FRAMES = 300         # longer than the slowest event takes over a step

    def initialize(grid, max_steps)
      @grid, @max_steps = grid, max_steps
      @readers = {}           # each chaser, with the frame when it last read
      @searches = []          # newest first
      @begun_for = nil
    end

    def in_use?
      !@readers.empty?
    end

    def answer(chaser)
      @readers[chaser] = Graphics.frame_count
      cell = @grid.cell_of(chaser)
      answers = @searches.map { |search| search.answer(cell, @max_steps) }
      answers.find { |answer| answer != :not_yet } || :not_yet
    end

    def update(goal, regions)
      @readers.delete_if { |_, read| Graphics.frame_count - read > IDLE_FRAMES }
      if @searches.first && !reached_all?(@searches.first)
        @searches.first.resume(CELLS_PER_FRAME) { false }
      elsif @begun_for != [goal, regions]
        @begun_for = [goal, regions]
        search = Search.new(@grid, goal, nil, regions.walls)
        @searches = [search] + @searches.first(1)
      end
    end

    private

    def reached_all?(search)
      @readers.keys.all? do |chaser|
        cell = @grid.cell_of(chaser)
        cell.nil? || search.settled?(cell, @max_steps)
      end
    end
  end

  #----------------------------------------------------------------------------
  # Who is in the way right now, as { cell => price }.
  #----------------------------------------------------------------------------
  class Obstacles
    def initialize(grid)
      @grid = grid
      pages_changed
    end

    def pages_changed
      @stay_put = nil
    end

    # The blockers that will not move.
    def walls
      @stay_put ||= $game_map.events.values.select(&:astar_stays_put?)
      fixed = @stay_put.reject { |e| e.through || e.move_route_forcing }
      priced(fixed + boats.reject(&:driving), WALL)
    end

    # The events, and perhaps the party, who would stop this chaser.
    def crowd(chaser, price)
      priced(solid_events + party_against(chaser), price)
    end

    # Everyone who would stop this character, as walls.
    def blockers(character)
      return {} if character.through
      events = solid_events - [character]
      if character.is_a?(Game_Event)
        priced(events + boats + party_against(character), WALL)
      else
        priced(events.select(&:normal_priority?) + boats, WALL)
      end
    end

    # The tiles that events add to the ground, as { [x, y] => tile ids }.
    def laid_tiles
      tiles = {}
      $game_map.astar_tile_events.each do |event|
        (tiles[[event.x, event.y]] ||= []) << event.tile_id unless event.through
      end
      tiles
    end

    private

    def solid_events
      $game_map.events.values.reject(&:through)
    end

    def boats
      [$game_map.boat, $game_map.ship].select { |b| b.pos_nt?(b.x, b.y) }
    end

    def party_against(event)
      return [] unless event.astar_party_blocks?
      party = [$game_player]
      $game_player.followers.each { |one| party << one if one.visible? }
      party
    end

    def priced(characters, price)
      prices = {}
      characters.each do |character|
        cell = @grid.cell_of(character)
        prices[cell] = price if cell
      end
      prices
    end
  end

  #----------------------------------------------------------------------------
  # The searches that all of a map's chasers share, and when to drop them.
  #----------------------------------------------------------------------------
  class Navigator
    STALE_FRAMES = 16         # how long a search trusts its view of the crowd

    # In a large region only chasers this near get a search, and all searches
    # draw on one allowance of cells. Budgets count cells, never time, so that
    # a game plays the same on every computer.
    NEAR_STEPS = 32
    ALLOWANCE_PER_FRAME = 200
    MAX_ALLOWANCE = 1_000

    # Many games refresh the map all the time, so what a refresh casts doubt
    # on is checked only a few cells a frame.
    RECHECKS_PER_FRAME = 2
    MAX_RECHECKS = 200

    # `route` looks this far before it asks the regions, and this far in all.
    SHORT_ROUTE_CELLS = 300
    MAX_ROUTE_CELLS = 3 * EXACT_CELLS

    attr_reader :grid, :obstacles

    def initialize
      @grid = Grid.new(Game_Character.new)
      @obstacles = Obstacles.new(@grid)
      @max_steps = GIVE_UP || UNLIMITED
      @far_field = FarField.new(@grid, @max_steps)
      @walls, @laid_tiles = {}, {}
      @allowance = MAX_ALLOWANCE
      @frame = Graphics.frame_count
      drop_searches
    end

    # A Search that knows the chaser's cheapest routes to the target, or
    # :no_route, or in a large region :not_yet.
    def guide(chaser, target)
      cell, goal = @grid.cell_of(chaser), @grid.cell_of(target)
      return :no_route unless cell && goal
      @goal = goal
      catch_up
      return :no_route if @grid.distance(cell, goal) > @max_steps
      return :no_route if @regions.apart?(cell, goal)
      # GIVE_UP counts steps, so its search takes no notice of the crowd.
      answer = settle(chaser, 1, GIVE_UP) if GIVE_UP
      answer = settle(chaser, CROWDED) if answer.nil? || answer.is_a?(Search)
      answer == :not_yet ? @far_field.answer(chaser) : answer
    end

    # A route to the last guided target that avoids every blocker, or nil.
    def way_round(chaser)
      answer = settle(chaser, WALL)
      answer.route_from(@grid.cell_of(chaser)) if answer.is_a?(Search)
    end

    # The directions of a shortest route round every blocker, or nil.
    def route(start, goal, character)
      catch_up
      on_foot = !character.through &&
                !(character == $game_player && $game_player.vehicle)
      blockers = @obstacles.blockers(character)
      grid = on_foot ? @grid : Grid.new(character)
      search = Search.new(grid, goal, start, blockers)
      search.resume(SHORT_ROUTE_CELLS) { search.closed?(start) }
      unless search.closed?(start) || search.exhausted?
        return nil if on_foot && regions_within(blockers).apart?(start, goal)
        search.resume(MAX_ROUTE_CELLS) { search.closed?(start) }
      end
      search.route_from(start).values.map(&:first) if search.closed?(start)
    end

    # The engine refused a step that the grid allows.
    def step_refused(cell, direction)
      drop_searches if @grid.recheck(cell, [direction])
    end

    def map_refreshed
      @obstacles.pages_changed
      @grid.doubt_closed_edges
    end

    def update
      return unless @far_field.in_use?
      catch_up
      @far_field.update(@goal, @regions)
    end

    private

    def catch_up
      walls, laid_tiles = @obstacles.walls, @obstacles.laid_tiles
      unless walls == @walls && laid_tiles == @laid_tiles
        forget_edges(@laid_tiles, laid_tiles)
        @walls, @laid_tiles = walls, laid_tiles
        drop_searches
      end
      frames = (Graphics.frame_count - @frame).abs
      return if frames == 0
      @frame = Graphics.frame_count
      earned = frames * ALLOWANCE_PER_FRAME
      @allowance = [@allowance + earned, MAX_ALLOWANCE].min
      rechecks = [frames * RECHECKS_PER_FRAME, MAX_RECHECKS].min
      drop_searches if @grid.resolve_doubts(rechecks)
    end

    def forget_edges(old_tiles, new_tiles)
      (old_tiles.keys | new_tiles.keys).each do |place|
        cell = @grid.cell_at(*place)
        @grid.forget(cell) if cell && old_tiles[place] != new_tiles[place]
      end
    end

    def drop_searches
      @searches = {}
      @regions = @route_regions = Regions.new(@grid, @walls)
    end

    # The regions between the walls that stop one character. The player, for
    # one, walks over events that are walls to a chaser.
    def regions_within(blockers)
      walls = @walls.select { |cell, _| blockers[cell] }
      return @route_regions if @route_regions.walls == walls
      @route_regions = Regions.new(@grid, walls)
    end

    def settle(chaser, crowd_price, max_cost = UNLIMITED)
      cell = @grid.cell_of(chaser)
      far = @grid.distance(cell, @goal) > NEAR_STEPS
      return :not_yet if far && @regions.large?(@goal)
      search = shared_search(chaser, crowd_price)
      settled = proc { search.settled?(cell, max_cost) }
      @allowance -= search.resume(@allowance, &settled)
      unless settled.call || @regions.large?(@goal)
        search.resume(UNLIMITED, &settled)
      end
      search.answer(cell, max_cost)
    end

    # Begun anew if the goal has moved or its view of the crowd is stale.
    def shared_search(chaser, crowd_price)
      kind = [crowd_price, chaser.astar_party_blocks?]
      search, begun = @searches[kind]
      if search.nil? || search.goal != @goal || @frame - begun >= STALE_FRAMES
        prices = @obstacles.crowd(chaser, crowd_price).merge(@walls)
        search = Search.new(@grid, @goal, @grid.cell_of(chaser), prices)
        @searches[kind] = [search, @frame]
      end
      search
    end
  end

  #----------------------------------------------------------------------------
  # One event's side of a chase: which step to take, and what to do in a jam.
  #----------------------------------------------------------------------------
  class Pursuit
    JAM_FRAMES = 60

    # Whether the last search found a route. It keeps the event awake off
    # screen, where the engine would freeze it half way through a detour.
    attr_reader :has_route

    def initialize(event)
      @event = event
      @has_route = false
      @detour, @detour_until = {}, 0
      @blocked_at, @blocked_since = nil, 0
    end

    # Takes this turn's step. Returns false to leave the turn to the engine.
    def step_toward(target)
      sx = @event.distance_x_from(target.x)
      sy = @event.distance_y_from(target.y)
      return touch(target) if sx.abs + sy.abs <= 1
      answer = navigator.guide(@event, target)
      @has_route, @detour = false, {} if answer == :no_route
      return false unless answer.is_a?(Search)
      @has_route = true
      cell = grid.cell_of(@event)
      direction = choose(answer, cell, grid.cell_of(target))
      direction ? take(cell, direction) : false
    end

    private

    def navigator
      AStar.navigator
    end

    def grid
      navigator.grid
    end

    # A friendly follower keeps the engine's dice, so it still steps aside and
    # cannot trap the player in a dead end.
    def touch(target)
      event_touch = @event.trigger == 2
      @event.astar_stock_move_toward_character(target) if event_touch
      event_touch
    end

    def choose(search, cell, goal)
      @detour = {} unless keeps_to_detour?(search, cell)
      steps = @detour[cell] ? Hash[*@detour[cell]] : search.next_steps(cell)
      directions = grid.by_preference(steps.keys, cell, goal)
      free = directions.find { |direction| !occupied?(steps[direction]) }
      free || (jammed?(cell) && leave_jam(search, cell)) || directions.first
    end

    def keeps_to_detour?(search, cell)
      @detour[cell] && search.cost(cell) >= @detour_until &&
        grid.links(cell).key?(@detour[cell].first)
    end

    def occupied?(cell)
      @event.collide_with_characters?(cell % grid.width, cell / grid.width)
    end

    def jammed?(cell)
      @blocked_at == cell && Graphics.frame_count - @blocked_since >= JAM_FRAMES
    end

    # Takes a way round, however long. If there is none, a random step may let
    # the blocker by.
    def leave_jam(search, cell)
      @blocked_at, @detour = nil, {}
      free = DIRECTIONS.select { |d| @event.passable?(@event.x, @event.y, d) }
      return nil if free.empty?
      way_round = navigator.way_round(@event)
      return @event.astar_pick(free) unless way_round
      # The blocker's leaving is not enough to turn the chaser back, or a
      # pacing guard would keep it dithering.
      @detour, @detour_until = way_round, search.cost(cell) - (CROWDED - 1)
      @detour[cell].first
    end

    def take(cell, direction)
      if @event.astar_step(direction)
        @blocked_at = nil
        return true
      end
      if @blocked_at != cell
        @blocked_at, @blocked_since = cell, Graphics.frame_count
      end
      offset = grid.links(cell)[direction]
      return true if offset.nil? || occupied?(cell + offset)
      # Nobody is in the way, so another script has forbidden the step.
      navigator.step_refused(cell, direction)
      @detour = {}
      false
    end
  end

  #----------------------------------------------------------------------------
  # All state lives here, not in the engine's objects, so none of it is saved.
  #----------------------------------------------------------------------------
  class << self
    # The shortest route that the character could walk now, as a move route,
    # or nil. Someone may be standing on the target.
    def make_route(origin, target, character)
      start = navigator.grid.cell_at(*origin)
      goal = navigator.grid.cell_at(*target)
      directions = start && goal && navigator.route(start, goal, character)
      return nil unless directions
      route = RPG::MoveRoute.new
      route.repeat = false
      # The codes of the four moves are half their directions; 0 ends a route.
      route.list = (directions + [0]).map { |d| RPG::MoveCommand.new(d / 2) }
      route
    end

    def forget
      @navigator = nil
    end

    def reset
      @map, @navigator, @pursuits = $game_map, nil, {}
    end

    def navigator
      follow_map
      @navigator ||= Navigator.new
    end

    def step_toward(event, target)
      return false if switched_off?
      follow_map
      (@pursuits[event] ||= Pursuit.new(event)).step_toward(target)
    end

    def keeps_awake?(event)
      pursuit = @pursuits[event]
      awake = (pursuit && pursuit.has_route) ||
              (WAKE == :always && event.astar_chases?)
      awake && !switched_off?
    end

    def page_changed(event)
      @pursuits.delete(event)
      @navigator.obstacles.pages_changed if @navigator
    end

    def map_refreshed
      @navigator.map_refreshed if @navigator
    end

    def update
      follow_map
      @navigator.update if @navigator
    end

    # The character whose move route is running a Script line, if any.
    attr_accessor :in_route_script

    private

    def switched_off?
      OFF_SWITCH && $game_switches[OFF_SWITCH]
    end

    # A new game and a loaded save each bring a new $game_map.
    def follow_map
      reset unless @map.equal?($game_map)
    end
  end

  # Keeps each method's present form as astar_stock_NAME. After F12 this script
  # may run again, and must not then take its own methods for the engine's.
  def self.keep_stock(owner, *names)
    names.each do |name|
      stock = "astar_stock_#{name}"
      next if owner.method_defined?(stock)
      owner.send(:alias_method, stock, name)
      owner.send(:public, stock)
    end
  end

  reset
end

#==============================================================================
# The hooks into the engine
#==============================================================================

class Game_Map
  AStar.keep_stock(self, :setup, :refresh, :change_tileset, :update)

  def setup(*args)
    AStar.reset
    astar_stock_setup(*args)
  end

  def refresh(*args)
    AStar.map_refreshed
    astar_stock_refresh(*args)
  end

  def change_tileset(tileset_id)
    AStar.forget if tileset_id != @tileset_id
    astar_stock_change_tileset(tileset_id)
  end

  def update(*args)
    AStar.update
    astar_stock_update(*args)
  end

  def astar_tile_events
    @tile_events
  end
end

class Game_Character
  AStar.keep_stock(self, :move_toward_character, :process_move_command)

  def move_toward_character(character)
    return if astar_steers? && AStar.step_toward(self, character)
    astar_stock_move_toward_character(character)
  end

  def process_move_command(command)
    AStar.in_route_script = self if command.code == ROUTE_SCRIPT
    astar_stock_process_move_command(command)
  ensure
    AStar.in_route_script = nil
  end

  # Forces the shortest route to x, y. Returns whether there is one. Called
  # from a move route, it lets that route carry on afterwards.
  def goto_AStar(x, y)
    route = AStar.make_route([@x, @y], [x, y], self)
    return false unless route
    in_route = AStar.in_route_script.equal?(self)
    in_forced_route = in_route && @move_route_forcing
    route.list.insert(-2, astar_resume_command) if in_forced_route
    force_move_route(route)
    @move_route_index = -1 if in_route      # The engine is about to add 1.
    true
  end

  def astar_steers?
    false
  end

  private

  # The engine comes back to an event's own route, but not to a forced one.
  # This command does, using nothing that a game without this script lacks.
  def astar_resume_command
    script = "_, @move_route, @move_route_index = " \
             "@move_route.list[@move_route_index].parameters"
    RPG::MoveCommand.new(ROUTE_SCRIPT, [script, @move_route, @move_route_index])
  end
end

class Game_Event
  AStar.keep_stock(self, :move_type_toward_player, :near_the_screen?,
                   :setup_page)

  def move_type_toward_player
    return if astar_steers? && AStar.step_toward(self, $game_player)
    astar_stock_move_type_toward_player
  end

  def near_the_screen?(*range)
    return true if astar_stock_near_the_screen?(*range)
    range.empty? && AStar.keeps_awake?(self) ? true : false
  end

  def setup_page(*args)
    AStar.page_changed(self)
    astar_stock_setup_page(*args)
  end

  # A forced route that ends is a cutscene, and is left alone.
  def astar_steers?
    !@through && (!@move_route_forcing || @move_route.repeat)
  end

  def astar_chases?
    astar_page_moves?([2], ROUTE_MOVE_TOWARD..ROUTE_MOVE_TOWARD)
  end

  def astar_stays_put?
    !astar_page_moves?([1, 2], ROUTE_MOVE_DOWN..ROUTE_JUMP)
  end

  def astar_party_blocks?
    normal_priority? && !$game_player.through
  end

  def astar_step(direction)
    move_straight(direction)
    @move_succeed
  end

  def astar_pick(choices)
    choices[rand(choices.size)]
  end

  private

  # Whether the page has one of these move types (1 random, 2 approach), or a
  # custom route (3) with one of these codes.
  def astar_page_moves?(move_types, codes)
    return false unless @page
    return move_types.include?(@page.move_type) unless @page.move_type == 3
    @page.move_route.list.any? { |command| codes.include?(command.code) }
  end
end

class Game_Interpreter
  # `id` is 0 for this event, -1 for the player, or another event's number.
  def goto_AStar(x, y, id = 0)
    character = get_character(id)
    character ? character.goto_AStar(x, y) : false
  end
end
