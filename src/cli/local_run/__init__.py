"""`waypost run` and `waypost test`, which need no server."""
