#!/usr/bin/env -S ruby --disable-gems
# Writes the made-up project for version 2 scenarios, and records its saves and traces.
# usage: synthetic_played.rb SCRIPTS_DIR OUT_DIR
require_relative 'builder'
abort 'usage: synthetic_played.rb SCRIPTS_DIR OUT_DIR' unless ARGV.size == 2
SCRIPTS, OUT = ARGV
VERSION_ID, STALE = 7, []

def scenario(player, frames, input = '', tag: nil, folder: 'traces', **more)
  start = more[:save] ? {} : { map: @id, player: player }
  SCENARIOS["#{folder}/#{[format('%02d', @id), @name, tag].compact.join('_')}"] =
    { version: 2, chase: 'stock', **start, seed: @id, frames: frames, input: input, **more }
end

def balloon(who, wait = true) = [213, who, 1, wait]
def animate(who, id, wait = true) = [212, who, id, wait]
def transfer(map, x, y, fade) = [201, 0, map, x, y, 0, fade]
def forever(*run) = [[112], body(*run), [413]]
def script(text) = text.lines(chomp: true).each_with_index.map { |line, i| [i == 0 ? 355 : 655, line] }
def set(id, text) = [122, id, id, 0, 4, text]
def once(switch, *run, trig: 3) = event(0, 0, page(trig: trig, pri: 0, need: switch ? { switch1: switch } : {}, run: [*run, done]), spent)
def parallel(switch, *run) = event(0, 0, trig: 4, pri: 0, need: switch ? { switch1: switch } : {}, run: run)
def pacer(x, y, **more) = event(x, y, path: route(3, 3, 2, 2, repeat: true), **more)
def hunter(x, y, run, **more) = event(x, y, path: route(10, repeat: true, skip: true), trig: 2, run: run, **more)

def choose(count, cancel, first_variable)
  [[102, %w[a b c d].first(count), cancel], *count.times.flat_map { |i| [[402, i, ''], body(add(first_variable + i))] },
   *([[403], body(add(first_variable + 4))] if cancel == 5), [404]]
end

def battle(escape, lose, first_switch)
  [[301, 0, 1, escape, lose], [601], body(on(first_switch)), *([[602], body(on(first_switch + 1))] if escape),
   *([[603], body(on(first_switch + 2))] if lose), [604]]
end

map 1, 'balloon_then_chase'
event 13, 6, page, page(need: { switch1: 1 }, move: 2, trig: 2, run: [[353]])
once nil, balloon(1), on(1)
scenario [6, 6], 400, 'L120'
scenario [6, 6], 400, 'L120', tag: 'instant', pace: 'instant'

map 2, 'balloons'
pacer 3, 3
parallel 1, *forever(balloon(1), add(1), on(10), off(10))
once 2, balloon(1, false), wait(30), balloon(1), on(11), balloon(-1), on(12), balloon(9), on(13)
once 3, balloon(1, false), wait(9), [282, 2], balloon(1), on(11), balloon(1), on(12)
scenario [8, 8], 320, 'R40', tag: 'loop', switches: [1]
scenario [8, 8], 200, tag: 'overlap', switches: [2]
scenario [8, 8], 120, tag: 'tileset_change', switches: [3]

map 3, 'animations'
pacer 3, 3
once 1, animate(1, 1), on(10), animate(-1, 2), on(11), animate(1, 3, false), wait(10), animate(1, 1), on(12),
     animate(1, 0), on(13), balloon(1, false), animate(1, 2), on(14)
once 2, on(10), animate(1, 9), on(11)
scenario [8, 8], 160, 'R160', switches: [1]
scenario [8, 8], 100, 'R100', tag: 'missing', switches: [2]

map 4, 'fades'
pacer 3, 3
once 1, balloon(1, false), transfer(4, 10, 10, 1), on(10), balloon(1), on(11)
once 2, balloon(-1, false), transfer(5, 8, 8, 0), on(10), balloon(-1), on(11)
once 3, transfer(5, 8, 8, 2), balloon(-1), on(10), balloon(-1), on(11)
once 4, transfer(5, 8, 8, 2), on(5)
once 6, wait(5), *say('In the dark'), on(12), trig: 4
once 6, transfer(4, 10, 10, 0), on(13)
scenario [8, 8], 140, 'L140', tag: 'same_map', switches: [1]
scenario [8, 8], 200, tag: 'other_map', switches: [2]
scenario [8, 8], 100, tag: 'player_balloon_on_arrival', switches: [3]
scenario [8, 8], 100, tag: 'event_balloon_on_arrival', switches: [4, 7]
scenario [8, 8], 140, 'L140', tag: 'text_in_fade', switches: [6]

map 5, 'arrival'
pacer 3, 3
once 7, balloon(1), on(12), trig: 4

map 6, 'text'
pacer 8, 5, speed: 2, run: [*say('One'), on(10), *say('Two'), on(11)]
pacer 3, 3
parallel nil, add(1), wait(10)
parallel nil, *forever(add(2), wait(10))
parallel nil, *forever([117, 1], wait(10))
scenario [9, 6], 240, 'U1 A1 R238'
scenario [9, 6], 100, 'U1 A1 R98', tag: 'fast', text_frames: 1
scenario [9, 6], 100, 'U1 A1 R98', tag: 'instant', pace: 'instant'

map 7, 'text_holds'
once 1, *say('First'), on(10), trig: 4
once 1, *say('Second'), on(11), trig: 4
once 2, wait(2), *say('Meanwhile'), trig: 4
once 2, wait(5), [221], on(12), trig: 4
once 2, wait(5), [261, ''], on(13), trig: 4
once 2, wait(5), [105, 2, false], [405, 'Credits'], on(14), trig: 4
once 3, wait(2), *say('Meanwhile'), trig: 4
once 3, wait(5), transfer(7, 2, 2, 2), on(15)
once 4, wait(2), [105, 2, false], [405, 'Credits'], on(16), trig: 4
once 4, wait(5), [221], on(17), transfer(7, 2, 2, 2), on(18)
scenario [8, 8], 100, 'R100', tag: 'queue', switches: [1], text_frames: 25
scenario [8, 8], 160, tag: 'screen_commands', switches: [2]
scenario [8, 8], 100, tag: 'transfer', switches: [3]
scenario [8, 8], 100, tag: 'scrolling', switches: [4]

map 8, 'choices'
once nil, *say('Which?'), *choose(3, 0, 1), on(10), *choose(2, 2, 6), on(11), *choose(2, 5, 11), on(12), *choose(4, 0, 16), on(13)
scenario [8, 8], 100, tag: 'answers', text_frames: 20, choices: [2, 0, 1]
scenario [8, 8], 100, tag: 'cancels', text_frames: 20, choices: [4, 4, 4, 4]

map 9, 'password'
once 1, *forever(*say('Password?'), [103, 1, 4], [122, 2, 2, 1, 1, 1], *cond([1, 1, 0, 1234, 0], [[113]]), *say('Wrong.')), on(10)
once 2, [122, 1, 2, 0, 0, 5], [104, 1], on(10), [103, 2, 2], on(11)
scenario [8, 8], 400, 'R400', tag: 'third_try', switches: [1], numbers: [7, 123_456, 1234]
scenario [8, 8], 400, 'R400', tag: 'never', switches: [1]
scenario [8, 8], 140, tag: 'key_item', switches: [2], numbers: [42]

map 10, 'caught_reading'
hunter 14, 6, [on(10), [353]]
once nil, wait(20), *say('Did you hear that?'), *say('Behind you.'), trig: 4
scenario [5, 6], 300, 'R300'

map 11, 'battles'
hunter 2, 6, [*battle(true, true, 10), [122, 1, 1, 0, 3, 7, 7, 0], wait(10), *cond([0, 10, 0], [[214]])], need: { switch1: 1 }
once 2, *battle(false, true, 10), *battle(true, false, 13), [301, 2, 0, false, false], on(16)
scenario [6, 6], 200, tag: 'escape_lose_win', switches: [1], battles: %w[escape lose]
scenario [6, 6], 20, tag: 'forbidden', switches: [2], battles: %w[escape escape lose]

map 12, 'screens'
pacer 3, 3
once 1, [302, 0, 1, 0, 0, false], [605, 0, 2, 0, 0], on(10), [303, 1, 8], on(11), [351], on(12), [352], on(13)
once 2, balloon(1), on(14), trig: 4
once 2, wait(20), [351], on(15)
once 3, transfer(12, 2, 2, 2), on(16), trig: 4
once 3, [352], on(17)
{ pauses: 1, end_balloons: 2, delay_transfer: 3 }.each { |tag, switch| scenario [8, 8], 40, tag: tag, switches: [switch] }

map 13, 'script_values'
numbers = ['7 / 2', '-7 / 2', '7 / -2', '-7 % 3', '7 % -3', '7 / 2.0', '1.5 * 3', '-7.5 % 2', '2 + 3 * 4 - (1 - 3)', '(-4).abs', '[3, 1, 2].min',
           '[3, 1, 2].max', '[4, 5, 6][-1]', '[4, 5, 6].size', '99999999999 * 99999999999', "'ab' + \"c\"", ':horz', '[1, [2.5, nil], "x"]',
           '1 == 1.0', 'nil || 6', '0 && 7', '[1][5]', '$game_variables[1] - $game_variables[99]', '$game_variables[22] + 1']
truths = ['0', "''", '[]', '0.0', 'nil', 'false', '!0', 'not nil', '1 < 2 and 2 <= 1', '1 > 2 or 2 >= 2', "'a' != 'a'", ':a == :a',
          "1 == '1'", 'true || false && false', '$game_switches[99]', '$game_variables[99]', '$TEST']
once 1, *numbers.each_with_index.map { |text, i| set(i + 1, text) }, set(30, '2.5'), [122, 30, 30, 3, 0, 3], [122, 31, 31, 0, 0, 9],
     [122, 31, 31, 4, 4, '2.0'], set(32, "'text'"), [122, 32, 32, 1, 0, 1]
once 2, *truths.each_with_index.flat_map { |text, i| cond([12, text], [on(10 + i)], [on(40 + i)]) },
     *script('$game_switches[70] = 5'), *cond([0, 70, 0], [on(71)]), *cond([0, 70, 1], [on(72)]), *script('$game_switches[73] = nil')
pacer 3, 3, need: { switch1: 70 }
scenario [8, 8], 5, tag: 'arithmetic', switches: [1]
scenario [8, 8], 20, tag: 'truth', switches: [2]
scenario [8, 8], 20, tag: 'calls_off', switches: [1, 2], script_calls: false

map 14, 'script_statements'
pacer 3, 3, need: { self_switch: 'B' }
pacer 3, 5
once 1, *script(<<~RUBY), *script('$game_variables[7] = @kept; @kept += 1'), set(8, '@kept')
  total = 0 # a local
  for i in 1..10
    break if i > 6
    total += i unless i == 2
  end
  $game_variables[1] = total; $game_variables[2] = i
  for i in 10...13 do $game_switches[i] = true end
  if total > 100
    $game_variables[3] = 1
  elsif total == 19
    $game_variables[3] = 2
  else
    $game_variables[3] = 3
  end
  $game_variables[4] = total < 0 ? 1 : 2
  $game_variables[4] *= 5; $game_variables[4] -= 1
  list = [1, 2]; list[0] = 8
  $game_variables[5] =
    list[0] +
    list[1]
  $game_variables[6] = @kept == nil
  @kept = 40
RUBY
once 2, wait(5), *script("$game_self_switches[[@map_id, 1, 'B']] = true"), wait(20), *script('$game_map.events[2].erase'),
     *cond([12, '$game_self_switches[[14, 1, "B"]]'], [on(10)]), set(1, '@event_id'), set(2, '$game_map.map_id'),
     set(3, '$game_party.members.size'), *script('$game_party.gain_item($data_items[2], 3)'), [122, 4, 4, 0, 3, 0, 2, 0],
     *cond([12, '$game_party.has_item?($data_items[2])'], [on(11)]), set(5, 'rand(100)'), wait(100), set(6, '$game_system.playtime')
scenario [8, 8], 5, tag: 'control', switches: [1]
scenario [8, 8], 140, tag: 'game_state', switches: [2]

map 15, 'script_characters'
@map.data[10, 8, 3] = 4 << 8
event 3, 8, need: { switch1: 1 }, path: route(
  [45, '@across = distance_x_from($game_player.x).abs > distance_y_from($game_player.y).abs'], [45, 'turn_toward_player'],
  [45, '@left = [distance_x_from($game_player.x).abs, 2].min'], *[[45, 'if @left > 0; move_forward; @left -= 1; end']] * 3,
  [45, '@across ? turn_180 : move_random'], [45, 'moveto(@event.x, @event.y - 1) if self.x > 8'], repeat: true)
event 3, 2, need: { switch1: 2 }, path: route(
  [45, '@move_speed = 5'], [45, 'move_straight(6)'], [45, 'move_diagonal(6, 2)'], [45, 'jump(2, -1)'], [45, 'set_direction($game_player.direction)'],
  [45, 'move_toward_player'], [45, 'move_away_from_player'], [45, '$game_player.turn_toward_character(self)'], [45, '@balloon_id = 1'],
  [45, 'moveto(0, 1)'], [45, 'move_straight(4)'], [27, 10])
once 2, wait(90), balloon(2), on(11), trig: 4
parallel 3, *cond([12, '$game_player.region_id == 4'], [on(10)], [off(10)]), set(1, 'get_character(-1).x * 100 + $game_map.events[1].y'),
         *cond([12, '$game_player.x > get_character(1).x + 7'], [*script('get_character(1).moveto($game_player.x, 1)')])
parallel 4, *forever(*cond([12, 'Input.trigger?(:C)'], [add(1)]), *cond([12, 'Input.press?(:C)'], [add(2)]),
                     *cond([12, 'Input.trigger? (Input::LEFT) or Input.trigger? (Input::B)'], [add(3)]),
                     *cond([12, '$game_player.dash?'], [add(4)]), wait(1))
scenario [12, 8], 300, tag: 'route_state', switches: [1]
scenario [12, 8], 200, tag: 'route_methods', switches: [2]
scenario [8, 8], 100, 'R64', tag: 'positions', switches: [3]
scenario [8, 8], 100, 'A5 .2 A1 L20 UL4 l10', tag: 'keys', switches: [4]

# The chaser follows through the door: the next room waits, puts its own copy on the doorstep and wakes it.
ROOM = "################# #{'#...............# ' * 3}#################"
[[16, 'room_to_room', 15, [17, 2]], [17, 'next_room', 1, [16, 14]]].each do |id, name, door, (other, arrival)|
  map id, name, ROOM
  event 0, 0, page(through: true), page(need: { switch1: 1 }, move: 2, trig: 2, run: [*say('Got you.'), [353]])
  parallel nil, wait(90), [203, 1, 0, id == 16 ? 3 : 2, 2, 6], on(1), balloon(1, false), [214]
  event door, 2, pri: 0, trig: 1, run: [off(1), transfer(other, arrival, 2, 0)]
  scenario [8, 2], 900, '.100 R260' if id == 16
end

map 18, 'two_arrows'
scenario [8, 6], 140, 'UL16 LU16 dr16 rd16 DL32'

map 19, 'save', (['......~~~~.......'] * 13).join(' ')
pacer 1, 1
event 13, 3, move: 1
event 3, 5, page(run: [done, [125, 0, 0, 30], [126, 1, 0, 0, 2], on(10), add(1, 4), [124, 0, 20]]), page(need: { self_switch: 'A' }, path: route(2, 3, repeat: true))
event 1, 9, trig: 4, run: [wait(10), [214]]
parallel nil, add(2), wait(45), add(3)
once 1, force(-1, [29, 5], wait: true)
once 2, force(1, 1, 1, 1, 1, 1, 1), on(11), [117, 2], on(13), wait(30), on(14)
parallel 10, [122, 4, 4, 0, 3, 7, 4, 0], [122, 5, 5, 0, 3, 7, 5, 0], [122, 6, 6, 0, 3, 7, 6, 0], [122, 7, 7, 0, 3, 7, 2, 0], [122, 8, 8, 0, 3, 0, 1, 0]
{ matching: [[3, 6], 'U1 A1 .60 D20', 'D32 L32'], stale: [[3, 6], 'U1 A1 .60 D20', 'D32 L32'], in_boat: [[5, 8], 'R1 A1 .50 R16', 'U32 R48 A1 .40 R16'],
  fast_player: [[3, 8], '.5 D16', 'U32 r8', 1], mid_event: [[3, 8], '', 'R100', 2], mid_event_stale: [[3, 8], '', 'R100', 2] }
  .each.with_index(1) do |(tag, (player, before, after, *switches)), slot|
  file = format('Save%02d.rvdata2', slot)
  STALE << file if tag.end_with?('stale')
  scenario player, 70, before, tag: tag, folder: 'saving', switches: switches, write_save: [70, file]
  scenario nil, 180, after, tag: tag, save: file
end

# From here on, each scenario needs a third-party script, which its tag names. oracle.rb records them, given that script.
def scripted(family, player, frames, input = '', **more) = scenario(player, frames, input, tag: family, folder: 'scripted', **more)
def named(name, event) = event.name = name

map 20, 'revisions'
event 9, 8, trig: 1, run: [on(10)]
once 1, force(-1, 3, skip: true, wait: true), wait(10), on(11)
once 2, [225, 5, 7, 40, false], on(10), [225, 5, 7, 20, true], on(11)
parallel 3, add(1)
once 3, wait(3), [117, 1], on(10)
%w[bump shake parallel_fix].each.with_index(1) { |family, switch| scripted family, [8, 8], 40, 'R40', switches: [switch] }

map 21, 'range', w: 50, h: 30
[[14, 2], [20, 4], [22, 6], [24, 8], [40, 4], [3, 15], [3, 18], [3, 26]].each { |x, y| pacer x, y, speed: 3 }
named '<uninhibited>', pacer(44, 20, speed: 2)
pacer 44, 22, speed: 2, run: [[108, 'note'], [408, '<uninhibited>']]
pacer 44, 24, speed: 2, run: [wait(1), [108, '<uninhibited>']]
named '<global>', event(44, 26)
event 44, 27, run: [[108, '<Force Update>']]
event 44, 28
once nil, *(12..14).map { |id| force(id, 2, 2) }, balloon(14), on(10), trig: 4
once 1, force(-1, [29, 1], wait: true)
%w[screen_size uninhibited core_engine mog_anti_lag pearl_anti_lag speed_constants].each do |family|
  scripted family, [1, 1], 400, '.40 r160 d80 l120'
end
scripted 'jitter_fix', [20, 15], 40, 'R40', switches: [1]

map 22, 'regions'
@map.note = "<all restrict: 5>\r\n<PLAYER_RESTRICT: 6, 8>\r\n<npc restrict: 7>"
[5, 6, 7, 61, 62, 63].each_with_index do |region, i|
  [2 * i, 2 * i + 1].each { |y| @map.data[5, y, 3] = @map.data[12, y, 3] = region << 8 }
  [false, true].each_with_index { |through, k| event 3, 2 * i + k, through: through, path: route(3, 3, 3, 3) }
end
scripted 'restrict_region', [11, 0], 500, 'R20 D32 R20 L16 D32 R16 L16 D32 R20 D32 R20 L16 D32 R32'

map 23, 'name_tags'
['', '[PE]', '[PM]', '[PR]', '[PT]', '[PE][PM]'].each_with_index do |name, i|
  y = 2 * i + 1
  (1..3).each { |x| tiles(x, y, WALL) } if name == '[PR]'
  (4..5).each { |x| tiles(x, y, FLOOR, 34, ROCK) } if name == '[PT]'
  tiles(7, y, WALL)
  event name == '[PE]' ? 3 : 9, y
  named name, event(1, y, path: route(3, repeat: true))
end
scripted 'name_tags', [14, 0], 200

map 24, 'diagonals', '######### #.......# #.#.....# #...#.#.# #....#..# #.......# #########'
event 7, 1, path: route(5, 5, 5, 7, 7, 8, 6, repeat: true, skip: true), speed: 3
%w[mog_diagonal jv_diagonal corner_safe_diagonal].each do |family|
  scripted family, [2, 1], 480, 'DR32 RD16 D32 DR32 UR48 RU48 ul24 lu24 DL48 LD32 L32 UL48 dr40'
end

map 25, 'watchers', w: 24
setting = ->(*lines) { route(*lines.map { |line| [45, line] }) }
event 12, 2, need: { switch1: 1 }, speed: 3, path: setting.('@chase_range = 5', '@chase_speed = 4', '@alert_balloon = 1')
event 12, 10, need: { switch1: 1 }, speed: 2, dir: 4, path: setting.('@see_player = true', '@sight_lock = 40', '@chase_range = 6')
event 4, 10, need: { switch1: 1 }, speed: 3, path: setting.('@flee_range = 3', '@flee_speed = 5')
named 'Guard <Sensor4>', event(12, 6, page, page(need: { self_switch: 'D' }, move: 2, speed: 3))
scripted 'chase_player', [2, 4], 700, '.10 R128 L128 D96 R96 l48', switches: [1]
scripted 'mog_sensor', [2, 6], 400, 'R112 .30 l56'

map 26, 'helpers'
tiles(4, 2, WALL)
lines = ['repeat(4)', 'move_toward_xy(8, 3)', 'end_repeat', 'jump_to(2, 9)', 'jump_forward(2)', 'jump_to_char(2)', 'move_away_from_xy(0, 0)',
         'turn_toward_event(2)', 'move_away_from_event(2)', 'move_toward_event(2)', 'wait(5, 20)', 'fadeout(60)', 'fadein(100)',
         'self_switch("B", true)', 'repeat_next(3)']
event 2, 2, need: { switch1: 1 }, path: route(*lines.map { |line| [45, line] }, 3, 1, [45, 'jump_to_char(-1)'], [27, 10], skip: true)
event 10, 6, page(run: [add(1), wait(5), [123, 'C', 0]]), page(need: { switch1: 99 }, run: [force(0, 1, wait: true), add(2)])
once 2, *script('call_event(2)'), on(10), *script('call_event(2, 2, 26)'), on(11)
scripted 'route_extras', [14, 11], 500, switches: [1]
scripted 'call_event', [14, 11], 60, switches: [2]

map 27, 'small_map'
pacer 1, 1
once nil, animate(1, 2), on(10), trig: 4
%w[screen_size core_engine].each { |family| scripted family, [8, 6], 160, 'R64 D64 L16' }

FileUtils.mkdir_p(%w[Data traces saving scripted].map { |d| File.join(OUT, d) })
boat, ship, airship = [[19, 6, 8], [0, 0, 0], [0, 0, 0]].map { |m, x, y| RPG::System::Vehicle.new(start_map_id: m, start_x: x, start_y: y) }
save 'System', RPG::System.new(game_title: 'Played', version_id: VERSION_ID, party_members: [1, 2], boat: boat, ship: ship, airship: airship,
                               switches: [nil] + [''] * 100, variables: [nil] + [''] * 100, start_map_id: 16, start_x: 8, start_y: 2)
save 'Tilesets', [nil, *[1, 2].map { |id| RPG::Tileset.new(id: id, name: 'Plain', flags: flags) }]
save 'Animations', [nil, *[1, 5, 20].map.with_index(1) { |n, id| RPG::Animation.new(id: id, frame_max: n) }]
save 'CommonEvents', [nil, *[[add(3)], [wait(200), on(12)]].map.with_index(1) { |run, id| RPG::CommonEvent.new(id: id, list: commands(run)) }]
save 'MapInfos', MAPS.to_h { |id, m| [id, RPG::MapInfo.new(name: m.display_name, order: id)] }
{ Actor: 2, Item: 2, Weapon: 1, Armor: 1 }.each { |k, n| save "#{k}s", [nil, *(1..n).map { |i| RPG.const_get(k).new(id: i, name: "#{k} #{i}") }] }
MAPS.each { |id, m| save format('Map%03d', id), m }
text 'Game.rvproj2', 'RPGVXAce 1.02'

Oracle.boot(SCRIPTS)
Oracle.open(OUT)
Oracle.calls = :all
SCENARIOS.each do |name, s|
  text "#{name}.json", json = Oracle.jsonl([s])
  next if name.start_with?('scripted')
  $data_system.version_id = STALE.include?(s.dig(:write_save, 1)) ? VERSION_ID - 1 : VERSION_ID
  lines = Oracle.trace(JSON.parse(json))
  raise Oracle.last_error if Oracle.last_error
  text "#{name}.jsonl", Oracle.jsonl(lines) if name.start_with?('traces')
end
puts "#{MAPS.size} maps, #{SCENARIOS.keys.grep(/\Atraces/).size} traces"
