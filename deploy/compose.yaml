name: kiosque

x-kiosque: &kiosque
  build: {context: .., dockerfile: deploy/Containerfile}
  restart: unless-stopped
  read_only: true
  # Large documents wait there for their turn, on disk.
  volumes: [/tmp]
  # Long enough for the requests under way to end and be stored.
  stop_grace_period: 60s
  depends_on:
    db: {condition: service_healthy}
  environment:
    KIOSQUE_CONTACT: ${KIOSQUE_CONTACT:?set it to an address at which publishers can reach you}
    KIOSQUE_OPERATOR: ${KIOSQUE_OPERATOR:-}
    KIOSQUE_PUBLIC_URL: ${KIOSQUE_PUBLIC_URL:-}
    KIOSQUE_DATABASE_URL: postgres://kiosque@db/kiosque?sslmode=disable
    # Apart from the address, so that no character of it needs escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}

services:
  serve:
    <<: *kiosque
    command: [serve]
    ports: ["127.0.0.1:8080:8080"]

  worker:
    <<: *kiosque
    command: [worker]

  db:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: kiosque
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["db:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, since the server that first fills the folder listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kiosque]
      interval: 5s

volumes:
  db:
