"""Analysis of a template's graph, and the token flow through it."""
