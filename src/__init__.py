"""Waypost: a durable workflow engine for business processes."""
