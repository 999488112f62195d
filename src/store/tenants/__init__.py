"""A tenant's directory, epoch and audit log."""
