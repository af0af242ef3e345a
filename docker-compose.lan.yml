# On Linux, this lets friends find the server without its address:
#   docker compose -f docker-compose.yml -f docker-compose.lan.yml up -d
services:
  kermis:
    network_mode: host
    ports: !reset []
    environment:
      - KERMIS_DISCOVERY=1
