"""Tables, migrations, the one write path, and read queries."""
