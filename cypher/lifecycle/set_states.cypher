// Set the state of each record in $rows. One that was pruned or archived only notes it, in `was`.
// Returns those that may be served again and have lost their vector.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})
SET r.valid_to = datetime(row.valid_to), r.was = CASE WHEN r.was IS NOT NULL THEN row.state END
WITH r, row WHERE r.was IS NULL
SET r.state = row.state, r.reason = row.reason, r.until = datetime(row.until), r.due = $now
// The state is a label too, because Neo4j Browser colours by label alone.
CALL (r) {
  WHEN r.state = 'needs_review' THEN SET r:NeedsReview REMOVE r:Superseded
  WHEN r.state = 'superseded' THEN SET r:Superseded REMOVE r:NeedsReview
  ELSE REMOVE r:NeedsReview:Superseded
}
WITH r WHERE r.unembedded AND r.until > datetime($never)
RETURN r.id AS id
