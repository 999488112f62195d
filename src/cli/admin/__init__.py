"""Commands that work directly on the database."""
