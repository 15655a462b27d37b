// The records $ids and all that they supersede or are superseded by, oldest first.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[:SUPERSEDES*0..]-(r)
WITH DISTINCT r
RETURN r {
  .id, .text, .scope, memory: r:Memory, active: r.state = 'active',
  pruned: coalesce(r.reason IN ['pruned', 'archived'], false),
  recorded_at: toString(r.recorded_at), deleted_at: toString(r.deleted_at),
  supersedes: [(r)-[:SUPERSEDES]->(earlier) | earlier.id]
} AS version ORDER BY r.id
