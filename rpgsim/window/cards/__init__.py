"""The cards that lie over the map.

Start at `cards.py`, which chooses and stacks them.
"""
