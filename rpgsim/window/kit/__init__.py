"""Widgets that know nothing of games.

Start at `pane.py`, one rectangle of shapes and places to click. `column.py` fills one a row at a time.
"""
