FROM python:3.12-slim

WORKDIR /src
COPY requirements.txt ./
# Some dependencies have wheels only for x86-64 and 64-bit Arm. Elsewhere, as on 32-bit Arm, they are compiled.
RUN set -e; tools=""; \
    if ! dpkg --print-architecture | grep -qxE 'amd64|arm64'; then \
        tools="g++ make libffi-dev libjpeg-dev zlib1g-dev"; \
        apt-get update; \
        apt-get install -y --no-install-recommends libjpeg62-turbo $tools; \
    fi; \
    pip install --no-cache-dir --require-hashes -r requirements.txt; \
    if [ -n "$tools" ]; then apt-get purge -y --auto-remove $tools; rm -rf /var/lib/apt/lists/*; fi
COPY pyproject.toml README.md ./
COPY protocol protocol
COPY content content
COPY server server
COPY client client
RUN pip install --no-cache-dir --no-deps .

RUN useradd --uid 10001 --create-home kermis && install -d -o kermis -g kermis /data /packs
USER kermis
WORKDIR /data
ENV KERMIS_DATA=/data KERMIS_PACKS=/packs KERMIS_PORT=7373
VOLUME /data
EXPOSE 7373

HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["kermis-server", "health"]
CMD ["kermis-server"]
