# Build from the repository's root: docker build -f docker/Dockerfile -t ontostore .
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/ontostore && /opt/ontostore/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
COPY --from=build /opt/ontostore /opt/ontostore
ENV PATH="/opt/ontostore/bin:$PATH" \
    HOME=/var/lib/ontostore \
    ONTOSTORE_STORE=/var/lib/ontostore/store
# Open to any user id, so that --user can match the owner of the mounted files.
RUN useradd --uid 1000 --no-create-home ontostore && install -d -m 1777 /var/lib/ontostore /data
USER 1000
VOLUME /var/lib/ontostore
WORKDIR /data
ENTRYPOINT ["ontostore"]
CMD ["--help"]
