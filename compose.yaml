# Postgres, a server and a worker. docs/production.md says what to put in .env.
x-waypost: &waypost
  build: .
  restart: unless-stopped
  # Longer than WAYPOST_DRAIN_SECONDS, so that calls in flight can finish.
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}
  env_file: .env
  environment:
    WAYPOST_DATABASE_URL: postgresql://waypost:${POSTGRES_PASSWORD:?set it in .env}@postgres/waypost
    WAYPOST_SECRET_KEY: ${WAYPOST_SECRET_KEY:?set it in .env}
    WAYPOST_PUBLIC_URL: ${WAYPOST_PUBLIC_URL:-http://127.0.0.1:8000}

services:
  server:
    <<: *waypost
    command: [serve, --host, 0.0.0.0, --no-worker]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *waypost
    command: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: waypost
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, waypost]
      interval: 2s
      retries: 30

volumes:
  postgres:
