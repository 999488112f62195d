"""Executes a command on an instance and commits it with its side effects."""
