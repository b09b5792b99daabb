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
  def open?(x, y, direction) = @exits[y][x][direction / 2 - 1] == 1
end

class Game_CharacterBase
  def passable?(x, y, direction)
    next_x, next_y = x + { 4 => -1, 6 => 1 }.fetch(direction, 0), y + { 8 => -1, 2 => 1 }.fetch(direction, 0)
    next_x %= $game_map.width if $game_map.loop_horizontal?
    next_y %= $game_map.height if $game_map.loop_vertical?
    return false unless (0...$game_map.width).cover?(next_x) && (0...$game_map.height).cover?(next_y)
    $game_map.open?(x, y, direction) && $game_map.open?(next_x, next_y, 10 - direction)
  end
end

Game_Character = Class.new(Game_CharacterBase)
Game_Event = Class.new(Game_Character)
Game_Player = Class.new(Game_Character)

load ARGV.fetch(0)

answers = JSON.parse($stdin.read).map do |question|
  $game_map = Game_Map.new(question)
  goal, starts, max_cost = question.values_at('goal', 'starts', 'max_cost')
  max_cost ||= AStar::UNLIMITED
  walls = question['walls'].to_h { |cell| [cell, AStar::WALL] }
  prices = question['crowded'].to_h { |cell| [cell, AStar::CROWDED] }.merge(walls)
  grid = AStar::Grid.new(Game_Character.new)
  components = AStar::Components.new(grid, walls)
  search = AStar::Search.new(grid, goal, question['aim'], prices)
  starts.map do |cell|
    search.resume(AStar::UNLIMITED) { search.settled?(cell, max_cost) }
    answer = { apart: grid.distance(cell, goal) > 1 && components.apart?(cell, goal) }
    next answer if search.answer(cell, max_cost) == :no_route
    route = search.route_from(cell).values.map(&:first)
    answer.merge(cost: search.cost(cell), steps: search.next_steps(cell).to_a, route: route)
  end
end
puts JSON.generate(answers)
