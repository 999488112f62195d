"""Drafts, published versions, the catalog, schedules and simulation."""
