"""Answers about a running game, and their wording.

Start at `steps/why.py`, which explains one step, or at `events/event_answer.py`, which explains one event. Both answer
in the `Cause`s of `cause.py`, and `fix_changes.py` turns their fixes into changes that can be tried.
"""
