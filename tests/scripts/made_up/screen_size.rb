module Tela
  COLUNAS = 20
  LINHAS = 14
end
Graphics.resize_screen(Tela::COLUNAS * 32, 32 * Tela::LINHAS)
