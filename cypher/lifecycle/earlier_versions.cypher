// The retired records that those in $ids supersede, to any depth, and their carriers.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[:SUPERSEDES]->+(earlier)
WITH DISTINCT earlier WHERE coalesce(earlier.was, earlier.state) <> 'active'
UNWIND [earlier.id] + COLLECT {
  MATCH (earlier)<-[:RESTATES]-(carrier {reason: 'carrier'}) RETURN carrier.id
} AS id
RETURN DISTINCT id
