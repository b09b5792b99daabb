"""What the window has open, as a model that needs no pygame.

Start at `playtest.py`, the scene being played.
"""
