# Prints the CPU seconds of each frame's map and player update, as a JSON list.
# usage: ruby ruby_script.rb ORACLE_FOLDER STOCK_FOLDER [SCRIPT.rb] < JOB.json

oracle, stock, *scripts = ARGV
require File.expand_path('jobs', oracle)
Oracle.boot(stock, scripts)

job = JSON.parse($stdin.read)
Oracle.open(job['project'])
Oracle.new_game(job['scenario'])
srand(job['scenario']['seed'])
GC.start

seconds = Array.new(job['scenario']['frames']) do |frame|
  Graphics.frame_count += 1
  $game_variables[1] += 1 if job['refresh'] && frame.even?
  before = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
  $game_map.update(true)
  $game_player.update
  Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - before
end
puts JSON.generate(seconds)
