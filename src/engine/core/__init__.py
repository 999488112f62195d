"""Errors, limits, JSON values, dates and the directory. Every other engine package uses these."""
