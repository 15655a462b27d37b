// The removals that wait for a scrub: those of the space $uid, or all if that is null.
MATCH (store:Rescind {name: 'store'})
MATCH (audit:Audit) WHERE audit.sequence > store.scrubbed AND audit.kind IN ['forget', 'erase']
  AND ($uid IS NULL OR audit.space_uid = $uid)
OPTIONAL MATCH (space:Space {uid: audit.space_uid})
RETURN audit.id AS id, space.id AS space, toString(audit.at) AS at ORDER BY audit.sequence
