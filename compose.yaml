# DICECUP_DOMAIN=dice.example.org docker compose up -d
# docs/hosting.md has the rest: the legal notice, backups and upgrades.
name: dicecup

services:
  server:
    image: ${DICECUP_IMAGE:-}
    build:
      context: .
      pull: true
    # It publishes no port, so only Caddy reaches it, from one of the networks that Docker hands out.
    command: >-
      dicecup serve --app /opt/app --public-url https://${DICECUP_DOMAIN:?set it to your domain, in the file .env}
      --trusted-proxy 10.0.0.0/8 --trusted-proxy 172.16.0.0/12 --trusted-proxy 192.168.0.0/16
      ${DICECUP_LEGAL:+--legal /opt/legal.txt}
    volumes:
      - data:/data
      - type: bind
        source: ${DICECUP_LEGAL:-/dev/null}
        target: /opt/legal.txt
        read_only: true
        bind:
          create_host_path: false
    healthcheck:
      test: [CMD, python3, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8421/healthz')"]
      start_period: 60s
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    environment:
      DICECUP_DOMAIN: ${DICECUP_DOMAIN}
      DICECUP_SERVER: server:8421
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
