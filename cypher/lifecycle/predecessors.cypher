// The records that those in $ids supersede directly.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[:SUPERSEDES]->(earlier)
RETURN DISTINCT earlier.id AS id
