"""Validates a template document and compiles it to a `Workflow`."""
