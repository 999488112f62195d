"""Uploaded files and their virus scans."""
