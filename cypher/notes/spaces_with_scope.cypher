// The spaces that hold a record whose scope begins with $prefix. A tombstone has no scope.
MATCH (r:Record) WHERE r.scope STARTS WITH $prefix AND r.space IS NOT NULL
RETURN DISTINCT r.space AS id ORDER BY id
