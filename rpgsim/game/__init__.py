"""The engine's map scene, exact to the frame.

Start at `game.py`, whose `Game.update` is one frame.
"""
