"""Webhooks, schedules, events and timers that start or wake instances."""
