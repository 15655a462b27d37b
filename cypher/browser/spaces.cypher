// The spaces
MATCH (space:Space) WHERE space.id IS NOT NULL AND space.erasing IS NULL
RETURN space.id AS space ORDER BY space LIMIT 1000
