"""Types and operations for instances, tasks, attachments and notifications."""
