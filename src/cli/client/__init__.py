"""Commands that call a running server through GraphQL."""
