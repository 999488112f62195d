"""The rules of a workflow. Nothing here does I/O or reads a clock."""
