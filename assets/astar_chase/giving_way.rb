module AStar
  #----------------------------------------------------------------------------
  # A* brings a chaser to the player and keeps it there, where it could shut a
  # dead end or block a cutscene for ever. So one that is still there after
  # being pushed for a while, whose touch has evidently ended nothing, steps
  # aside. If there is no room, the two swap places.
  #
  # It moves just before the pusher's step, so nobody else can take the cell.
  #----------------------------------------------------------------------------
  class GivingWay
    PUSH_FRAMES = 30          # from the first push until it gives way
    REST_FRAMES = 90          # how long it then stands, and gives way at once

    # Call this before a step. `path` holds the places, [x, y], that the step
    # needs, `ahead` those that the pusher may want next, and the block says
    # whether the step can be made.
    def self.clear(pusher, path, ahead)
      chasers = AStar.stage.chasers_on(path) - [pusher]
      return if chasers.empty? || yield
      chasers.each { |chaser| chaser.astar_through = true }
      their_fault = yield
      chasers.each { |chaser| chaser.astar_through = false }
      return unless their_fault
      ways = chasers.map { |chaser| AStar.stage.pursuit(chaser).giving_way }
      return unless ways.map(&:note_push).all?
      ways.each { |way| way.step_aside(pusher, path + ahead) }
    end

    def initialize(event)
      @event = event
      @rest = 0
      forget_pushes
    end

    def forget_pushes
      @pushed_at, @pushed_since = nil, 0
    end

    # Returns whether it will give way now.
    def note_push
      place, now = [@event.x, @event.y], Graphics.frame_count
      @pushed_at, @pushed_since = place, now unless @pushed_at == place
      return false if @event.moving? || @event.jumping?
      @rest > 0 || now - @pushed_since >= PUSH_FRAMES
    end

    def step_aside(pusher, wanted)
      @rest = REST_FRAMES
      free = @event.astar_free_directions
      aside = free.find { |d| !wanted.include?(@event.astar_beside(d)) }
      if aside
        @event.astar_step(aside)
      elsif (direction = swap_direction(pusher))
        @event.astar_through = true
        @event.astar_step(direction)
        @event.astar_through = false
      elsif free.first
        @event.astar_step(free.first)
      end
    end

    # Uses up the event's turn, if it is resting. Talking is no rest.
    def rest
      return false if @rest == 0
      @rest -= 1 unless @event.astar_locked?
      true
    end

    private

    def swap_direction(pusher)
      probe = @event.astar_probe(false)
      DIRECTIONS.find do |direction|
        @event.astar_beside(direction) == [pusher.x, pusher.y] &&
          probe.passable?(@event.x, @event.y, direction)
      end
    end
  end
end
