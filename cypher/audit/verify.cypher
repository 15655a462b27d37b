// Where the data of the audit entry $id may still be: what the graph and each index give out now,
// and the exports and backups made while it was stored.
MATCH (store:Rescind {name: 'store'}), (audit:Audit {id: $id}), (space:Space {uid: audit.space_uid})
LET gone = COLLECT { MATCH (audit)<-[:WAS_INVALIDATED_BY]-(r) RETURN r }
LET first = head(COLLECT { UNWIND gone AS r RETURN min(r.recorded_at) })
LET erasing = coalesce(space.erasing = audit.id, false)
RETURN store.scrubbed >= audit.sequence AND NOT erasing AS scrubbed, erasing,
  size([r IN gone WHERE r.state <> 'deleted' OR r.text IS NOT NULL OR r.metadata IS NOT NULL
                     OR r.key IS NOT NULL OR r.value IS NOT NULL OR r.subject IS NOT NULL]) AS graph,
  size([r IN gone WHERE r.embedding IS NOT NULL]) + COUNT {
    MATCH (r:Record) SEARCH r IN (
      VECTOR INDEX rescind_meaning FOR $probe WHERE r.space = $space AND r.state = 'deleted' LIMIT 1
    )
  } AS vectors,
  size([r IN gone WHERE r.terms IS NOT NULL OR r.token IS NOT NULL]) AS texts,
  COUNT {
    MATCH (copy:Audit {space_uid: audit.space_uid, kind: 'export'})
    WHERE copy.sequence < audit.sequence AND (first IS NULL OR copy.at >= first)
  } AS exports,
  COLLECT {
    MATCH (copy:Audit {space_uid: '', kind: 'backup'})
    // A backup holds deleted bytes too, unless a scrub came between.
    WHERE copy.scrubbed < audit.sequence AND (first IS NULL OR copy.at >= first)
    RETURN DISTINCT copy.path
  } AS backups
