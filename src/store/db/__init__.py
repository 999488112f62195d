"""Database connections, write batches, group commit, signals and pagination."""
