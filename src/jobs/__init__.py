"""Background work, on procrastinate."""
