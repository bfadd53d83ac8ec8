# Three nodes, PostgreSQL, NATS and Caddy on one machine:
#   DOMAIN=nim.example.org POSTGRES_PASSWORD=... docker compose -f docker/compose.cluster.yaml up -d --build
# To become the operator:
#   docker exec marienbad-cluster-node1-1 marienbad-server operator-link
name: marienbad-cluster

x-node: &node
  build: { context: .., dockerfile: docker/Dockerfile }
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  environment:
    MARIENBAD_DATABASE: postgresql://marienbad@postgres/marienbad
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    MARIENBAD_BUS: nats://nats:4222
    MARIENBAD_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the public name of this machine}
    MARIENBAD_HOUSE_TABLES: medium,perfect
    MARIENBAD_TRUSTED_PROXY: 172.30.58.0/24,fd4d:5242:44:58::/64
  ulimits: { nofile: 65536 }
  # The nodes share the operator's key.
  volumes: [key:/data]

services:
  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: marienbad
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    healthcheck: { test: pg_isready -h 127.0.0.1 -U marienbad, interval: 2s, retries: 30 }
    volumes: [games:/var/lib/postgresql/data]

  nats:
    image: nats:2
    restart: unless-stopped

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAMS: node1:1357 node2:1357 node3:1357
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile.cluster:/etc/caddy/Caddyfile:ro, certificates:/data]

networks:
  default:
    # Without IPv6 here Docker relays IPv6 visitors itself, and Caddy sees them all as one address.
    # Before Docker 27 it also takes "ip6tables" and "experimental" in daemon.json.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.30.58.0/24 }, { subnet: "fd4d:5242:44:58::/64" }] }

volumes:
  games:
  key:
  certificates:
