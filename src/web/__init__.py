"""HTTP: the GraphQL transports, REST triggers, files, health and metrics."""
