class Game_Interpreter
  def run
    wait_for_message
    until !@list[@index]
      execute_command
      @index = @index + 1
    end
    @fiber = nil
    Fiber.yield
  end
end
