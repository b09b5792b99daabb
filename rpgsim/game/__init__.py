"""The engine's map scene, exact to the frame.

Start at `world.py`, whose `World.step` is one frame. `run.py` feeds a world a scenario's input and records it, and
`Game`, in `game.py`, is the two together.
"""
