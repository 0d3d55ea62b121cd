# The same example on PostgreSQL 16: docker compose run --rm lake
services:
  postgres:
    image: postgres:16
    environment:
      # No port is published, so only the other service can connect.
      POSTGRES_HOST_AUTH_METHOD: trust
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, postgres]
      interval: 1s
      retries: 60
  lake:
    image: node:20
    depends_on:
      postgres:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://postgres@postgres/postgres
    working_dir: /lagoa
    volumes:
      - ../..:/lagoa
      # The host's packages and build may be for another system.
      - /lagoa/node_modules
      - /lagoa/dist
      - /lagoa/.cache
    command: [npm, run, lake]
