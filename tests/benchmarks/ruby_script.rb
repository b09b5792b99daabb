# Prints the CPU seconds of the map's set-up, then of each frame's map and player update, as a JSON list.
# usage: ruby ruby_script.rb ORACLE_FOLDER STOCK_FOLDER [SCRIPT.rb] < JOB.json

oracle, stock, *scripts = ARGV
require File.expand_path('jobs', oracle)
Oracle.boot(stock, scripts)

def timed
  before = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
  yield
  Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - before
end

job = JSON.parse($stdin.read)
Oracle.open(job['project'])
Oracle.new_game(job['scenario'].merge('pace' => 'instant'))
srand(job['scenario']['seed'])
set_up = timed { Scene_Map.new.start }
GC.start

seconds = Array.new(job['scenario']['frames']) do |frame|
  Graphics.frame_count += 1
  $game_variables[1] += 1 if job['refresh'] && frame.even?
  timed do
    $game_map.update(true)
    $game_player.update
  end
end
puts JSON.generate([set_up, *seconds])
