# Put SPADES_HOST=spades.example.org in a file named .env, then: docker compose up -d --build
name: spadesleague

services:
  app:
    build: .
    restart: unless-stopped
    logging:
      driver: local  # the default one never removes old lines
    env_file: .env
    environment:
      PORT: 8000  # where the Caddyfile looks, whatever .env says
      SPADES_URL: https://${SPADES_HOST:?Put your address in .env, as SPADES_HOST=spades.example.org}
      # The app's port is not published, so only Caddy comes from these networks.
      SPADES_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    volumes:
      - data:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    logging:
      driver: local
    environment:
      SPADES_HOST: ${SPADES_HOST}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"  # Caddy offers HTTP/3
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
