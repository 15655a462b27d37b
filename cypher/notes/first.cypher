// The id of the space's oldest record, which may be a tombstone.
MATCH (r:Record {space: $space}) WHERE '0' <= r.id < 'g'
RETURN r.id AS id ORDER BY r.space, r.id LIMIT 1
