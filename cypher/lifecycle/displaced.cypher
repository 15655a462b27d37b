// What each memory in $ids supersedes by its key's timeline, if anything.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[e:SUPERSEDES]->(earlier) WHERE e.keyed IS NOT NULL
RETURN id, collect(earlier.id) AS earlier
