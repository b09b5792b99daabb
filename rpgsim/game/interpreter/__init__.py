"""Running lists of event commands.

Start at `interpreter.py`. Each command has a handler in `commands`.
"""
