"""Commands for template and scenario files."""
