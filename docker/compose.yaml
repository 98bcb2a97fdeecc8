# ontostore with the official Neo4j image. From the repository's root:
#   export ONTOSTORE_PASSWORD=...   (8 characters or more, without a slash)
#   docker compose -f docker/compose.yaml run --rm ontostore build tags.csv
name: ontostore

services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${ONTOSTORE_PASSWORD:?set it to 8 characters or more}
      NEO4J_server_memory_heap_max__size: ${ONTOSTORE_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${ONTOSTORE_PAGE_CACHE:-512m}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: [CMD-SHELL, 'NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell "RETURN 1"']
      interval: 5s
      timeout: 20s
      retries: 30

  ontostore:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # Run on demand, not by `up`.
    profiles: [command]
    user: ${ONTOSTORE_UID:-1000}
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      ONTOSTORE_URI: bolt://neo4j:7687
      ONTOSTORE_USER: neo4j
      ONTOSTORE_PASSWORD: ${ONTOSTORE_PASSWORD:?set it to 8 characters or more}
    volumes:
      - ${ONTOSTORE_FILES:-..}:/data
      - store:/var/lib/ontostore

volumes:
  graph:
  store:
