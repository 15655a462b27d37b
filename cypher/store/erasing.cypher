// The spaces whose erasure is not finished.
MATCH (space:Space) WHERE space.erasing IS NOT NULL
RETURN space.print AS print
