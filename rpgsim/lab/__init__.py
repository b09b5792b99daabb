"""The chase lab: can the player escape, by how much, and what if?

Start at `escape.py`, which puts an answer together. `search.py` looks for a way out on clones of the real game.
"""
