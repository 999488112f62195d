"""Parses, validates and executes GraphQL operations."""
