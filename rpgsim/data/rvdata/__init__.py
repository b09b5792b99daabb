"""The `.rvdata2` format.

Start at `marshal.py`, which turns bytes into Ruby values. The `parse_*` modules check those and make records of them.
"""
