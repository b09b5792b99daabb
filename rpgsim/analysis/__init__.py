"""Answers about a running game, and their wording.

Start at `why.py`, which explains one step, or at `event_answer.py`, which explains one event. Both answer in the
`Cause`s of `cause.py`. `history.py` keeps what an event's answer needs from earlier frames.
"""
