# Two nodes on Redis behind a proxy, with a media server. See docs/deploying.md.

x-node: &node
  build: .
  # Only a proxy can reach a node, and it overwrites X-Forwarded-For.
  command: ["serve", "--host", "0.0.0.0", "--trust-proxy", "loopback,uniquelocal"]
  environment:
    REDIS_URL: redis://redis:6379
    BACCARAT_ADMIN_KEY: ${BACCARAT_ADMIN_KEY:?set it to a long random string}
    BACCARAT_PUBLIC_URL: ${BACCARAT_PUBLIC_URL:-http://localhost:8080}
    BACCARAT_MEDIA_URL: ${BACCARAT_MEDIA_URL-http://mediamtx:8889}
    BACCARAT_ICE_SERVERS: ${BACCARAT_ICE_SERVERS:-}
    BACCARAT_TURN_SECRET: ${BACCARAT_TURN_SECRET:-}
    BACCARAT_GUEST_MEDIA: ${BACCARAT_GUEST_MEDIA:-deny}
    BACCARAT_DELETE_IDLE_ROOMS: ${BACCARAT_DELETE_IDLE_ROOMS:-}
  depends_on:
    redis:
      condition: service_healthy
  healthcheck:
    test: ["CMD", "node", "-e", "fetch('http://127.0.0.1:3000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
    interval: 5s
    # A node upgrades an older store before it listens. The first success ends this wait.
    start_period: 1h
  networks: [inside]
  restart: unless-stopped

services:
  redis:
    image: redis:8-alpine
    command: ["redis-server", "--appendonly", "yes", "--appendfsync", "always", "--maxmemory-policy", "noeviction"]
    volumes: ["redis-data:/data"]
    healthcheck:
      test: ["CMD", "redis-cli", "-e", "ping"]
      interval: 5s
      # Redis refuses a ping until it has read its data.
      start_period: 1h
    networks: [inside]
    restart: unless-stopped

  node1: *node
  node2: *node

  proxy:
    image: nginx:1.30-alpine
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]
    # Plain HTTP, and Docker opens a published port past the machine's firewall.
    ports: ["${BACCARAT_HOST:-127.0.0.1}:8080:8080"]
    # nginx looks the nodes up once, so it restarts when they are replaced.
    depends_on:
      node1: { condition: service_healthy, restart: true }
      node2: { condition: service_healthy, restart: true }
    healthcheck:
      test: ["CMD", "wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/healthz"]
      interval: 5s
    networks: [inside, outside]
    restart: unless-stopped

  # In place of the proxy, on the internet: docker compose up -d --build https
  https:
    image: caddy:2.11-alpine
    profiles: [https]
    environment:
      BACCARAT_DOMAIN: ${BACCARAT_DOMAIN:-localhost}
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    ports: ["80:80", "443:443"]
    depends_on:
      node1: { condition: service_healthy }
      node2: { condition: service_healthy }
      mediamtx: { condition: service_started }
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "443"]
      interval: 5s
    networks: [inside, outside]
    restart: unless-stopped

  # No node waits for it, since the game never depends on the picture.
  mediamtx:
    # This variant of the image has a shell's tools, for the health check.
    image: bluenviron/mediamtx:1.17.1-ffmpeg
    environment:
      MTX_WEBRTCADDITIONALHOSTS: ${BACCARAT_MEDIA_HOST:-${BACCARAT_DOMAIN:-127.0.0.1}}
    volumes: ["./deploy/mediamtx.yml:/mediamtx.yml:ro"]
    ports: ["8189:8189/udp", "8189:8189/tcp"]
    healthcheck:
      test: ["CMD", "nc", "-z", "127.0.0.1", "8889"]
      interval: 5s
    networks: [inside, outside]
    restart: unless-stopped

networks:
  inside:
    internal: true
  outside:

volumes:
  redis-data:
  certificates:
