// The spaces that hold something.
MATCH (space:Space) WHERE space.id IS NOT NULL AND space.erasing IS NULL
RETURN space.id AS id, space.uid AS uid, space.print AS print ORDER BY id
