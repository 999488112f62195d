"""Events, event waits and schedules."""
