// Which removals and requests to forget are still open?
// Requests that wait for a decision, and deletions whose bytes wait for `db scrub`, oldest first.
// `days_left` is below zero once the deadline has passed.
// $days = 30: the deadline, in days from the request or the deletion
CALL () {
  MATCH (store:Rescind {name: 'store'}), (audit:Audit)
  WHERE audit.sequence > store.scrubbed AND audit.kind IN ['forget', 'erase']
  MATCH (space:Space {uid: audit.space_uid})
  RETURN space, audit AS open, audit.count AS records,
         CASE space.erasing WHEN audit.id THEN 'erasure' ELSE 'scrub' END AS waits_for
  UNION ALL
  MATCH (request:Request), (space:Space)
  WHERE coalesce(space.id, space.unnamed) = request.space AND space.erasing IS NULL
  RETURN space, request AS open,
         COUNT { (request)-[:USED]->(r) WHERE r.hold IS NOT NULL } AS records, 'decision' AS waits_for
}
FILTER $prints IS NULL OR space.print IN $prints
LET due = open.at + duration({days: $days})
RETURN CASE WHEN space.erasing IS NULL THEN space.id END AS space, space.uid AS uid, open.id AS id,
       open.kind AS kind, waits_for AS waits_for, records AS records, open.at AS at,
       toInteger(floor((due.epochSeconds - datetime($now).epochSeconds) / 86400.0)) AS days_left
ORDER BY at, id LIMIT $limit
