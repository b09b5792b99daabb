"""The demo project with its source, and a project writer that the tests use too.

Start at `river.py`, the first map. `build.py` writes them all into `demo`, through `writer.py`.
"""
