"""Reads and writes of instances, their history and inboxes."""
