# The site behind Caddy, which gets its certificate. docs/hosting.md shows how to use it.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Docker's default keeps every line, until the disk is full.

services:
  site:
    <<: *service
    build: .
    # No port is published, so only Caddy can send the X-Forwarded headers.
    command: ["war", "serve", "--host", "0.0.0.0", "--proxy", "*"]
    init: true # So that a stop is heard while the simulator is being compiled, too.
    env_file: .env
    environment:
      WAR_PUBLIC_URL: https://${WAR_DOMAIN:?write WAR_DOMAIN=your.domain in the file .env}
    volumes:
      - data:/data

  caddy:
    <<: *service
    image: caddy:2
    depends_on:
      site:
        condition: service_healthy
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      WAR_DOMAIN: ${WAR_DOMAIN}
      WAR_UPSTREAM: site:8000
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data

volumes:
  data:
  certificates:
