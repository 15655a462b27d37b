// What was deleted in a period?
// Each forgetting and erasure, by its receipt. An erased space has no name left, only its `uid`.
// $since = 1970-01-01: from this time on
// $until = 9000-01-01: up to this time, which is left out
MATCH (store:Rescind {name: 'store'}), (space:Space) WHERE $prints IS NULL OR space.print IN $prints
MATCH (audit:Audit {space_uid: space.uid})
WHERE audit.kind IN ['forget', 'erase'] AND datetime($since) <= audit.at < datetime($until)
RETURN CASE WHEN space.erasing IS NULL THEN space.id END AS space, space.uid AS uid,
       audit.id AS receipt, audit.kind AS kind, audit.at AS at, audit.count AS records,
       audit.sequence <= store.scrubbed AS scrubbed
ORDER BY at, receipt LIMIT $limit
