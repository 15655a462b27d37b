# The HTTP service alone. Neo4j is GPL-3.0 and runs from its own image: see docker-compose.yml.
FROM python:3.14-slim

ENV RESCIND_HOME=/var/lib/rescind RESCIND_CACHE=/var/cache/rescind

RUN --mount=type=bind,target=/source pip install --no-cache-dir /source

# A new volume takes its owner from the folder that it covers.
RUN useradd --create-home --uid 1000 rescind \
    && install --directory --owner rescind --mode 700 "$RESCIND_HOME" "$RESCIND_CACHE"
USER rescind

EXPOSE 8000
# The first start downloads the embedding model.
HEALTHCHECK --start-period=5m CMD ["python", "-c", \
    "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/ready')"]
CMD ["rescind", "serve", "--host", "0.0.0.0", "--port", "8000"]
