"""Pictures and animations as files.

Start at `poster.py` for a still picture, and `gif.py` for a run.
"""
