"""A*, floods and regions over cells and edges. Nothing here knows of RPG Maker."""
