"""An instance's state, the commands that change it, and the resulting changes."""
