"""The rules of `rpgsim check`, one to a module.

Start at `tile_zero.py`, the shortest. `lint/run.py` lists them all.
"""
