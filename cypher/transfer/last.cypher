// The greatest id among a space's records.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL
RETURN r.id AS id ORDER BY r.space DESC, r.id DESC LIMIT 1
