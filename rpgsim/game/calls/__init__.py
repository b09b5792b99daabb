"""Running the script calls that `rpgsim.scripts.calls` has checked. No Ruby is involved.

Start at `running.py`, which the event commands and move routes call. `operators.py` has Ruby's arithmetic, and the
files that end in `_names` have all that a call can reach.
"""
