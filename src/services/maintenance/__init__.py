"""The audit log, consistency checks, retention and backups."""
