"""Tile flags to numpy grids, and the reason for each closed edge."""
