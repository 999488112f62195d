"""Counters that enforce limits across processes."""
