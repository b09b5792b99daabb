"""Tile flags as grids of open edges, and the tile that decides each.

Start at `check.py`, which has the engine's rule.
"""
