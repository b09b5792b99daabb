"""A map's chasers: what sends and wakes each, how its chase is going, and where the player is safe.

Start at `chasers.py`, then `chase_status.py`. `compare.py` plays a scene with stock and with A* chasers.
"""
