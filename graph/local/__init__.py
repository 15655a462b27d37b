"""The managed server: a Neo4j that is downloaded, started and stopped for the user."""
