"""The files that rpgsim keeps or writes for its user.

Start at `storage.py`, through which every file is read and written. `guard.py` says which files may not be written,
`json_file.py` reads the JSON formats, and `settings.py` is one of them.
"""
