// The first $limit records that may be served and wait for a vector.
MATCH (r:Record {space: $space}) WHERE r.due IS NOT NULL AND r.unembedded AND r.until > datetime($never)
RETURN r.id AS id LIMIT $limit
