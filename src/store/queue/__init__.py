"""The job queue: enqueueing, claiming, retries and worker heartbeats."""
