// Put the vectors of the run $run in the old ones' place, for the $limit records after $after. A
// record that came too late for the run is left without, and due. Returns the last id.
MATCH (r:Record {space: $space}) WHERE r.id > $after
WITH r ORDER BY r.space, r.id LIMIT $limit
CALL (r) {
  FILTER r.vector_for = $run AND r.next_embedding IS NOT NULL
  CALL db.create.setNodeVectorProperty(r, 'embedding', r.next_embedding)
  REMOVE r.next_embedding
}
CALL (r) {
  FILTER r.embedding IS NOT NULL AND coalesce(r.vector_for, '') <> $run
  SET r.unembedded = true, r.due = ''
  REMOVE r.embedding, r.next_embedding, r.vector_for
}
RETURN max(r.id) AS last
