// The spaces that may have something due at $now. One that was erased has no id.
MATCH (space:Space) WHERE space.due <= $now
RETURN space.id AS id, space.print AS print
