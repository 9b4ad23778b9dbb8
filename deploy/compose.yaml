# THUMBWRIGHT_TOKEN=… docker compose -f deploy/compose.yaml up --build
services:
  rig:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    # Only this machine, and so a TLS proxy on it, can connect.
    ports:
      - 127.0.0.1:7420:7420
    extra_hosts:
      - host.docker.internal:host-gateway
    environment:
      THUMBWRIGHT_TOKEN: ${THUMBWRIGHT_TOKEN:?Set it to a long random secret}
      THUMBWRIGHT_ADB_SERVERS: ${THUMBWRIGHT_ADB_SERVERS:-host=host.docker.internal:5037}
      THUMBWRIGHT_ALLOW_HOSTS: ${THUMBWRIGHT_ALLOW_HOSTS:-}
      THUMBWRIGHT_PROFILES: ${THUMBWRIGHT_PROFILES:-game,apps,suite}
    volumes:
      - data:/data

volumes:
  data:
