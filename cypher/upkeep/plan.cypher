// Note what upkeep made of the records in $rows, and when each is next due.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})
SET r.due = row.due, r.rank = row.rank, r.episode = coalesce(row.episode, r.episode)
CALL (r, row) {
  FILTER r.state <> coalesce(r.seen, 'active')
  SET r.seen = r.state, r.since = row.since
  // A conversation's summary has the conversation's id.
  WITH r WHERE r.state = 'needs_review'
  MATCH (r)<-[:HAD_MEMBER]-(summary:Summary)
  MATCH (:Message {space: $space, conversation_id: summary.id, position: 0})<-[:HAD_MEMBER]-(c)
  SET c.due = ''
}
FILTER row.spare_vector
SET r.unembedded = true
REMOVE r.embedding, r.next_embedding, r.vector_for
