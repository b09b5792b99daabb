"""Everything that decides a run, as plain values, and the file that holds them.

Start at `scenario.py`.
"""
