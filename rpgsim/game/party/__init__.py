"""The actors' HP, states and equipment, as far as events and walking change them. No battle is ever fought.

Start at `actor.py`. `party.py` holds the actors, and what each step does to them.
"""
