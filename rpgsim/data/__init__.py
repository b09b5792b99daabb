"""A project on disk, as frozen and validated records.

Start at `project.py`, which reads each file when it is first needed. `records.py` has what it returns.
"""
