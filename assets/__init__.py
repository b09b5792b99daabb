"""The demo's art with the code that draws it, and the RGSS3 chase script.

Start at `sheets.py`, which says what goes on each sheet. `build.py` writes them into `Graphics`.
"""
