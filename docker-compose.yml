services:
  kermis:
    build: .
    restart: unless-stopped
    ports:
      - "7373:7373"
    environment:
      # Any option of kermis-server can go here. This one is passed on if it is set in your shell.
      - KERMIS_PASSWORD
    volumes:
      - data:/data
      - ./packs:/packs:ro

volumes:
  data:
