"""The engine's characters, under the engine's own method names.

Start at `character_base.py` for single moves. `character.py` adds move routes, and the rest build on that.
"""
