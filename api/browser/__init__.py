"""Neo4j Browser, styled for this graph. rescind serves it, so Neo4j needs no HTTP port."""
