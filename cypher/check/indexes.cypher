// The indexes that work. A uniqueness constraint has one of its own name.
SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'
RETURN name
