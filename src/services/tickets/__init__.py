"""Tickets, and the actions that change them."""
