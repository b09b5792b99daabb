# Plays jobs on the engine's stock scripts: one JSON job a line in, one JSON answer a line out.
# usage: ruby engine.rb ORACLE_FOLDER STOCK_FOLDER [SCRIPT.rb]...

oracle, $stock, *$scripts = ARGV
require File.expand_path('jobs', oracle)
Oracle.boot($stock, $scripts)

# What a job's Ruby snippets can call.
module Job
  SAVED = %i[system timer message switches variables self_switches actors party map player].freeze

  class << self
    attr_accessor :after_frame, :notes

    def run(job)
      self.after_frame, self.notes = job['after_frame'], []
      Oracle.open(job['project'])
      trace = Oracle.trace(job['scenario'])
      error = Oracle.last_error
      { trace: trace, notes: notes, error: error && error.full_message(highlight: false) }
    end

    def note(value) = notes << value
    def save(path) = File.binwrite(path, Marshal.dump(DataManager.make_save_contents.values_at(*SAVED)))
    def restore(path) = SAVED.zip(Marshal.load(File.binread(path))) { |name, value| eval("$game_#{name} = value") }

    def run_scripts_again(stock:)
      $VERBOSE = nil # Ruby warns of each constant that is set again.
      files = stock ? Oracle::STOCK.map { |name| File.join($stock, "#{name}.rb") } : []
      (files + $scripts).each { |file| load file }
    end

    # The oracle ignores Script commands. Only a test's own made-up project may have them run.
    def allow_script_commands
      Headless::NoEval.remove_method(:eval)
      Headless::Interpreter.remove_method(:command_355)
    end
  end

  module BetweenFrames
    def next_frame
      snippet = Job.after_frame[Graphics.frame_count.to_s]
      Job.instance_eval(snippet) if snippet
      super
    end
  end
  Oracle.singleton_class.prepend(BetweenFrames)
end

$stdout.sync = true
$stdin.each_line { |line| puts JSON.generate(Job.run(JSON.parse(line))) }
