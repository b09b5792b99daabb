"""Made-up art for the sheets that a project lacks.

Start at `tiles.py` for the map, and `figures.py` for characters.
"""
