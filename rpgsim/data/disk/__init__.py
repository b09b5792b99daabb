"""Where a project's bytes are: its folder, its archive, the RTP and its images.

Start at `files.py`.
"""
