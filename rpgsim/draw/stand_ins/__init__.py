"""Made-up art for the sheets that a project lacks.

Start at `tiles.py` for the map, and `cast.py` for characters. `layouts.py` says which of the kinds in `things.py` a
tile shows.
"""
