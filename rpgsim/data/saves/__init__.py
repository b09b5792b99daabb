"""Reading the save files that a game writes. rpgsim never writes one.

Start at `files.py`, which finds and opens them. `records.py` has what a save holds, and `rpgsim.game.loading` starts a
game from it.
"""
