// The $limit newest spaces that hold something.
MATCH (space:Space) WHERE space.uid < 'g'
WITH space ORDER BY space.uid DESC
FILTER space.id IS NOT NULL AND space.erasing IS NULL
RETURN space.id AS id LIMIT $limit
