"""The files that rpgsim keeps or writes for its user.

Start at `storage.py`, through which every file is written.
"""
