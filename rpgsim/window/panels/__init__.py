"""What the window shows round and over the map. Each module fills panes from the workspace, and paints nothing."""
