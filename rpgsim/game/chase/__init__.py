"""Everything A*: how a chaser picks its step.

Start at `pursuit.py`, which is one chaser's side. `navigator.py` holds the searches that all of them share.
"""
