"""Types and operations for users, roles, credentials, tenants, secrets and the audit log."""
