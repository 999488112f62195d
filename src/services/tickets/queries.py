"""Addresses a ticket's comments by number, so that a page of them is a read by primary key."""

from waypost.store.ids import build_numbered_id


def build_comment_id(ticket_id: str, number: int) -> str:
    """Returns the id of the ticket's comment `number`, counted from 1."""
    return build_numbered_id(ticket_id, number)
