"""Questions about a map or a run, answered without a display."""
