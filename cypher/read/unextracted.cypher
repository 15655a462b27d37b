// The first $limit messages after $after whose extraction is pending or has failed.
MATCH (m:Message {space: $space}) USING INDEX SEEK m:Message(space, unextracted)
WHERE m.unextracted IS NOT NULL AND m.id > $after
RETURN m.id AS id ORDER BY id LIMIT $limit
