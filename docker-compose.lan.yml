# On Linux, this lets friends find the server without its address. Name it in a file .env:
#   COMPOSE_FILE=docker-compose.yml:docker-compose.lan.yml
services:
  kermis:
    network_mode: host
    ports: !reset []
    environment:
      - KERMIS_DISCOVERY=1
