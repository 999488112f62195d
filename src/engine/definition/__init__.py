"""The template document: its models, its reader and writer, and its compiled form."""
