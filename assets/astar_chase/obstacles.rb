module AStar
  #----------------------------------------------------------------------------
  # Who is in one kind of walker's way right now, as { cell => price }.
  #----------------------------------------------------------------------------
  class Obstacles
    def initialize(grid, walker)
      @grid, @walker = grid, walker
    end

    # The blockers that will not move.
    def walls
      priced(stopping(AStar.stage.fixtures) + boats.reject(&:driving), WALL)
    end

    # The events, and perhaps the party, who would stop this chaser.
    def crowd(chaser, price)
      priced(stopping(solid_events) + party_against(chaser), price)
    end

    # Everyone who would stop this character, as walls.
    def blockers(character)
      return {} if character.through
      party = character.is_a?(Game_Event) ? party_against(character) : []
      priced(stopping(solid_events - [character]) + boats + party, WALL)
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

    # Some scripts let an event walk through the others. One trial shows that.
    def stopping(events)
      return events.select(&:normal_priority?) unless @walker.is_a?(Game_Event)
      one = events.first
      one && @walker.collide_with_events?(one.x, one.y) ? events : []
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
end
