module AStar
  #----------------------------------------------------------------------------
  # The map as a graph. The engine's own `passable?` is asked about each step,
  # once, so scripts that change passability are obeyed, and parts of the map
  # that nobody can reach cost nothing.
  #----------------------------------------------------------------------------
  class Grid
    attr_reader :width, :size

    # Set for each cell, of those linked so far, that can be left but not
    # entered, such as one in a region that a script closes to events.
    attr_reader :barred

    # The walker must be one that nobody blocks: see `astar_probe`.
    def initialize(walker)
      @walker = walker
      @width, @height = $game_map.width, $game_map.height
      @loop_x, @loop_y = $game_map.loop_horizontal?, $game_map.loop_vertical?
      @size = @width * @height
      @exits, @links, @offsets, @barred = [], [], [], []
      @shared = {}          # Cells that are alike share their lists.
      @hemmed_in = {}       # the cells with a closed side, longest known first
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
      @links[cell] ||= share(read_links(cell))
    end

    def offsets(cell)
      @offsets[cell] ||= share(links(cell).values)
    end

    # The fewest steps between two cells if nothing stood in the way.
    def distance(from, to)
      gap(from % @width, to % @width, @width, @loop_x).abs +
        gap(from / @width, to / @width, @height, @loop_y).abs
    end

    # The same in two parts, for each column and each row. All 0 from nil.
    def distances_from(cell)
      return [[0] * @width, [0] * @height] unless cell
      [Array.new(@width) { |x| gap(x, cell % @width, @width, @loop_x).abs },
       Array.new(@height) { |y| gap(y, cell / @width, @height, @loop_y).abs }]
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

    # A changed cell changes its neighbours' exits. Those decide which cells
    # are barred one step further out, and so the links one step beyond that.
    def forget(cell)
      cells = [cell]
      [[@exits], [@barred], [@links, @offsets]].each do |lists|
        cells = with_neighbours(cells)
        lists.each { |list| cells.each { |one| list[one] = nil } }
      end
    end

    # Another script may have opened any closed side. (One that it has closed
    # is found out by the chaser who walks into it.)
    def doubt_closed_sides
      @doubts = @hemmed_in.size
    end

    # Looks again at up to `count` doubted cells. True if a side has opened.
    def resolve_doubts(count)
      opened = false
      [count, @doubts].min.times do
        @doubts -= 1
        cell, = @hemmed_in.shift
        @hemmed_in[cell] = true
        opened = true if recheck(cell, DIRECTIONS - exits(cell))
      end
      opened
    end

    # Asks the engine again about some steps. True if an answer has changed.
    def recheck(cell, directions)
      known = exits(cell)
      changed = directions.any? { |d| allowed?(cell, d) != known.include?(d) }
      forget(cell) if changed
      changed
    end

    private

    # The search runs backward, so a link must be open both ways. The one-way
    # step out of a barred cell counts too, since that cell is a wall.
    def read_links(cell)
      links, ways_out = {}, exits(cell)
      DIRECTIONS.each do |direction|
        there = neighbour(cell, direction) or next
        out = ways_out.include?(direction)
        back = exits(there).include?(10 - direction)
        @hemmed_in[cell] = true unless out
        open = out == back ? out : bar(out ? cell : there)
        links[direction] = there - cell if open
      end
      links
    end

    def bar(cell)
      @barred[cell] = !DIRECTIONS.any? do |direction|
        there = neighbour(cell, direction)
        there && exits(there).include?(10 - direction)
      end
    end

    def exits(cell)
      @exits[cell] ||= share(DIRECTIONS.select { |d| allowed?(cell, d) })
    end

    def allowed?(cell, direction)
      @walker.passable?(cell % @width, cell / @width, direction) ? true : false
    end

    def share(value)
      @shared[value] ||= value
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

    def with_neighbours(cells)
      beside = cells.map { |cell| DIRECTIONS.map { |d| neighbour(cell, d) } }
      cells | beside.flatten.compact
    end

    # `from` minus `to` along one axis, across the seam where that is shorter.
    def gap(from, to, length, loops)
      gap = from - to
      return gap unless loops && gap.abs > length / 2
      gap < 0 ? gap + length : gap - length
    end
  end
end
