"""The process runtime, its caches, and what every service uses."""
