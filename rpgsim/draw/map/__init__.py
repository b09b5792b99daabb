"""Drawing a map as the engine does.

Start at `painter.py`.
"""
