// The spaces whose id begins with $prefix, and whether each has a record to serve.
MATCH (space:Space) WHERE space.id STARTS WITH $prefix AND space.erasing IS NULL
RETURN space.id AS id, EXISTS {
  MATCH (r:Record {space: space.id})
  WHERE '0' <= r.id < 'g' AND r.state = 'active' AND r.fresh_until > datetime($now)
} AS serving
