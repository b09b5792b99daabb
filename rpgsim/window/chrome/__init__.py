"""What surrounds the map: the bars, the side panel's frame and the popups.

Start at `interface.py`, which says where each part goes.
"""
