# Runs the script's search over a made-up engine that has only a grid of open sides.
# usage: ruby stand_in.rb SCRIPT.rb < QUESTIONS.json
require 'json'

class Game_Map
  attr_reader :width, :height, :exits

  def initialize(question)
    @width, @height, @exits, @loops = question.values_at('width', 'height', 'exits', 'loops')
  end

  def loop_horizontal? = @loops[0]
  def loop_vertical? = @loops[1]
  %i[setup refresh change_tileset update].each { |name| define_method(name) {} }
end

class Game_Character
  def through = false
  def map_passable?(x, y, direction) = $game_map.exits[y][x][direction / 2 - 1] == 1
  %i[move_toward_character process_move_command].each { |name| define_method(name) {} }
end

class Game_Event < Game_Character
  %i[move_type_toward_player near_the_screen? setup_page].each { |name| define_method(name) {} }
end

load ARGV.fetch(0)

answers = JSON.parse($stdin.read).map do |question|
  $game_map = Game_Map.new(question)
  goal, starts, max_cost = question.values_at('goal', 'starts', 'max_cost')
  max_cost ||= AStar::UNLIMITED
  walls = question['walls'].to_h { |cell| [cell, AStar::WALL] }
  prices = question['crowded'].to_h { |cell| [cell, AStar::CROWDED] }.merge(walls)
  grid = AStar::Grid.new(Game_Character.new)
  regions = AStar::Regions.new(grid, walls)
  search = AStar::Search.new(grid, goal, question['aim'], prices)
  starts.map do |cell|
    search.resume(AStar::UNLIMITED) { search.settled?(cell, max_cost) }
    answer = { apart: grid.distance(cell, goal) > 1 && regions.apart?(cell, goal) }
    next answer if search.answer(cell, max_cost) == :no_route
    route = search.route_from(cell).values.map(&:first)
    answer.merge(cost: search.cost(cell), steps: search.next_steps(cell).to_a, route: route)
  end
end
puts JSON.generate(answers)
