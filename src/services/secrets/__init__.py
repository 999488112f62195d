"""Encrypted secrets and their key."""
