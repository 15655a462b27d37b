# Neo4j and the HTTP service, reachable from this machine only.
# Put RESCIND_PASSWORD, RESCIND_SECRET and RESCIND_API_KEY into a file named .env, each made with
# `openssl rand -hex 32`, and run `docker compose up`.
name: rescind

services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${RESCIND_PASSWORD:?choose a database password of 8 or more characters}
      # No usage reports, no broadcasts, no kept query parameters, no reading of files or addresses.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_internal_datacollector_max__recent__query__count: "0"
      # Fewer index segments to search, and fewer plans to make.
      NEO4J_internal_dbms_index_vector_standard__merge__factor: "8"
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_dbms_cypher_min__replan__interval: 10m
      # Neo4j Browser calls outside hosts.
      NEO4J_server_http_enabled: "false"
      NEO4J_db_query_default__language: CYPHER_25
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period__duration: 0s
      NEO4J_server_memory_heap_max__size: ${RESCIND_HEAP:-2g}
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
    healthcheck:
      # The image would take NEO4J_PASSWORD for a setting, so only this command is given it.
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell 'RETURN 1'
      interval: 15s
      timeout: 15s
      start_period: 2m

  api:
    build: .
    restart: unless-stopped
    depends_on:
      neo4j:
        condition: service_healthy
    stop_grace_period: 40s
    environment:
      # The name by which other containers reach it.
      RESCIND_ALLOWED_HOSTS: api,${RESCIND_ALLOWED_HOSTS:-}
      RESCIND_URI: bolt://neo4j:7687
      RESCIND_PASSWORD: ${RESCIND_PASSWORD:?choose a database password of 8 or more characters}
      RESCIND_SECRET: ${RESCIND_SECRET:?choose a long random secret and keep it for good}
      RESCIND_API_KEY: ${RESCIND_API_KEY:?choose a long random key for callers of the API}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - home:/var/lib/rescind
      - cache:/var/cache/rescind

volumes:
  data:
  home:
  cache:
