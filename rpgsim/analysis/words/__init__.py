"""The editor's words for tiles, pages, commands, routes, rules and the rest, which all answers share.

Start at `tile_words.py`. Each module words one kind of thing.
"""
