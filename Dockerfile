FROM python:3.12-slim

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --require-hashes -r requirements.txt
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
