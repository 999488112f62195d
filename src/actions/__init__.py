"""Actions with external side effects (HTTP, SMTP), and the API for user-defined actions."""

from waypost.actions.api import ActionContext, ActionError, Event, action, listener

__all__ = ["ActionContext", "ActionError", "Event", "action", "listener"]
