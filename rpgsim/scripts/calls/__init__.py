"""Reading the script calls in events: which are in the subset that rpgsim runs, and what each may do.

Start at `dialect.py`: `Dialect.read` gives a checked `Call`. `names.py` lists all that a call can reach, and
`rpgsim.game.calls` runs it.
"""
