"""Settings, output and seeding that several commands share."""
