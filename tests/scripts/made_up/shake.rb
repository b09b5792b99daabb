class Game_Interpreter
  def command_225
    screen.start_shake(*@params[0, 3])
    return unless @params[3]
    wait @params[2]
  end
end
