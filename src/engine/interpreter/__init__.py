"""Applies a command to an instance, and executes steps until the instance waits or ends."""
