// How many records a space has.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL
RETURN count(*) AS records
