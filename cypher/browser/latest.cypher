// The latest records of a space
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL
RETURN r ORDER BY r.space DESC, r.id DESC LIMIT 50
