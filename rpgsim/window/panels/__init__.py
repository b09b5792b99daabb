"""The pages of the side panel. Each fills a pane from the workspace, and paints nothing.

Start at `panel.py` for what they share, and `overlays.py` for the shortest.
"""
