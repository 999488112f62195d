"""Tenants, users, groups, roles, calendars and authentication."""
