"""The operations that steps perform during one command."""
