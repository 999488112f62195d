"""Starting, controlling, querying and subscribing to instances and their tasks."""
