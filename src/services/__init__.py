"""Use cases: who may do what, then the engine and the store."""
