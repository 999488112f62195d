"""Consistency queries, retention and copying to Postgres."""
