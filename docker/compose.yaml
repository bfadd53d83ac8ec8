# One server, with Caddy in front for automatic HTTPS:
#   DOMAIN=nim.example.org docker compose -f docker/compose.yaml up -d --build
# To become the operator:
#   docker exec marienbad-server-1 marienbad-server operator-link
# To let people also play with ssh, put SSH_URL=ssh://nim.example.org:2222 in front, and --profile ssh before "up".
name: marienbad

services:
  server:
    build: { context: .., dockerfile: docker/Dockerfile }
    restart: unless-stopped
    environment:
      MARIENBAD_PUBLIC_URL: https://${DOMAIN:?set DOMAIN to the public name of this machine}
      MARIENBAD_HOUSE_TABLES: medium,perfect
      MARIENBAD_SSH_URL: ${SSH_URL:-}
      MARIENBAD_TRUSTED_PROXY: 172.30.57.0/24,fd4d:5242:44:57::/64
    ulimits: { nofile: 65536 }
    volumes: [games:/data]

  ssh:
    profiles: [ssh]
    build: { context: .., dockerfile: docker/Dockerfile }
    restart: unless-stopped
    entrypoint: [marienbad-ssh, --server, "http://server:1357", --state-dir, /data-ssh]
    # The image's own check asks the game server, which is in another container.
    healthcheck: { disable: true }
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ports: ["2222:2222"]
    volumes: [ssh:/data-ssh]

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
      UPSTREAMS: server:1357
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

networks:
  default:
    # Without IPv6 here Docker relays IPv6 visitors itself, and Caddy sees them all as one address.
    # Before Docker 27 it also takes "ip6tables" and "experimental" in daemon.json.
    enable_ipv6: true
    ipam: { config: [{ subnet: 172.30.57.0/24 }, { subnet: "fd4d:5242:44:57::/64" }] }

volumes:
  games:
  certificates:
  ssh:
