"""Warnings that a run may differ from a playtest, or from what the user meant.

Start at `run_notes.py`.
"""
