module AStar
  #----------------------------------------------------------------------------
  # Guidance in an area too large to search in one frame. A search spreads
  # from the goal, a slice each frame, until it has reached all the chasers
  # who ask it. If it is out of date by then another begins, and they follow
  # the old one until the new one arrives. Far away, that is good enough.
  #----------------------------------------------------------------------------
  class FarSearch
    CELLS_PER_FRAME = 400
    IDLE_FRAMES = 300         # longer than the slowest event takes over a step

    def initialize(grid)
      @grid = grid
      @askers = {}            # { chaser => [when it last asked, its limit] }
      @searches = []          # newest first
      @begun_for = nil
    end

    def in_use?
      !@askers.empty?
    end

    def answer(chaser, max_steps)
      @askers[chaser] = [Graphics.frame_count, max_steps]
      cell = @grid.cell_of(chaser)
      answers = @searches.map { |search| search.answer(cell, max_steps) }
      answers.find { |answer| answer != :not_yet } || :not_yet
    end

    def update(goal, components)
      now = Graphics.frame_count
      @askers.delete_if { |_, asked| now - asked.first > IDLE_FRAMES }
      if @searches.first && !reached_all?(@searches.first)
        @searches.first.resume(CELLS_PER_FRAME) { false }
      elsif @begun_for != [goal, components]
        @begun_for = [goal, components]
        search = Search.new(@grid, goal, nil, components.walls)
        @searches = [search] + @searches.first(1)
      end
    end

    private

    def reached_all?(search)
      @askers.all? do |chaser, (_, max_steps)|
        cell = @grid.cell_of(chaser)
        cell.nil? || search.settled?(cell, max_steps)
      end
    end
  end
end
