# One server on SQLite, at http://localhost:8420:
#   docker compose up -d
# PostgreSQL and two replicas behind a proxy, at http://localhost:8421, with the two secrets set in .env:
#   docker compose --profile postgres up -d proxy
x-server: &server
  build: .
  restart: unless-stopped
  # Uploads in flight are finished first.
  stop_grace_period: 2m
  env_file:
    - path: .env
      required: false
  healthcheck:
    test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:8420/readyz').then((r) => process.exit(r.ok ? 0 : 1))"]
    interval: 15s
    timeout: 5s
    start_period: 30s

x-replica: &replica
  <<: *server
  profiles: [postgres]
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    DRIFTSIFT_DATABASE_URL: postgres://driftsift@postgres/driftsift
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    DRIFTSIFT_PUBLIC_URL: ${DRIFTSIFT_PUBLIC_URL:-http://localhost:8421}
    DRIFTSIFT_TRUST_PROXY: uniquelocal
  # Checked here and not by Compose, which would ask for it in the SQLite set-up too.
  entrypoint: ["sh", "-c", ": $${DRIFTSIFT_SECRET_KEY:?set it in .env: the replicas share it}; exec driftsift serve"]

services:
  driftsift:
    <<: *server
    ports: ["127.0.0.1:8420:8420"]
    volumes: ["data:/data"]

  replica-1: *replica
  replica-2: *replica

  postgres:
    image: postgres:17
    profiles: [postgres]
    restart: unless-stopped
    environment:
      POSTGRES_USER: driftsift
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "driftsift"]
      interval: 5s
      retries: 12

  proxy:
    image: nginx:stable-alpine
    profiles: [postgres]
    restart: unless-stopped
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy
    ports: ["127.0.0.1:8421:8421"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]

volumes:
  data:
  postgres:
