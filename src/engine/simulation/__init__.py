"""Runs an instance in memory on a virtual clock, for scenarios and replays."""
