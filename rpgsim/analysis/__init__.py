"""Answers about a running game, and their wording.

Start at `why.py`, which explains one step.
"""
