"""The only user of the Neo4j driver. One operation is one transaction."""
