"""Reading a project's Ruby, which is never run.

Start at `detect.py`, which goes through the script sections in the engine's order.
"""
