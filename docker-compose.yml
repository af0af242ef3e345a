services:
  kermis:
    build: .
    restart: unless-stopped
    ports:
      - "7373:7373"
    environment:
      # Any option of kermis-server can go here. This one is passed on if it is set in your shell.
      - KERMIS_PASSWORD
      # Only other containers would hear it. With docker-compose.lan.yml, the LAN does.
      - KERMIS_DISCOVERY=0
    volumes:
      - data:/data
      - ./packs:/packs:ro

volumes:
  data:
