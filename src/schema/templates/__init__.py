"""Types and operations for templates, the catalog, simulation and triggers."""
