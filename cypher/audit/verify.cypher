// Where the data of the audit entry $id may still be: what the graph and the indexes hold now, and
// the exports and backups made while it was stored. Each backup is a path, and whether no later
// backup has been written over it.
MATCH (store:Rescind {name: 'store'}), (audit:Audit {id: $id}), (space:Space {uid: audit.space_uid})
LET gone = COLLECT { MATCH (audit)<-[:WAS_INVALIDATED_BY]-(r) RETURN r }
// An erasure leaves no tombstones, so it answers for every record that is older than it.
// The bound is in the seek, because the planner would apply a FILTER only after reading them all.
LET older = COLLECT {
  MATCH (r:Record {space: $space})
  WHERE r.id < CASE audit.kind WHEN 'erase' THEN audit.id ELSE '' END
    AND r.recorded_at <= audit.at AND NOT r:Tombstone
  RETURN r
}
LET records = gone + older
// Null where it is not known since when the data was stored, as for a name.
LET first = head(COLLECT {
  UNWIND gone AS r
  FILTER audit.unnamed IS NULL
  RETURN min(r.recorded_at)
})
LET erasing = coalesce(space.erasing = audit.id, false)
RETURN store.scrubbed >= audit.sequence AND NOT erasing AS scrubbed, erasing,
  space.archive IS NOT NULL AND audit.sequence > space.purged AS unpurged,
  toString(audit.purged_at) AS purged_at,
  size([r IN records WHERE r.state <> 'deleted'
    OR coalesce(r.text, r.metadata, r.key, r.value, r.subject, r.terms, r.embedding) IS NOT NULL
    OR EXISTS {
      (r)<-[:HAD_MEMBER]-(message:Message)
      WHERE coalesce(message.external_id, message.metadata) IS NOT NULL
        AND NOT EXISTS { (message)-[:HAD_MEMBER]->(:!Tombstone) }
    }
  ]) AS graph,
  COUNT {
    UNWIND records AS r
    FILTER r.embedding IS NOT NULL
    RETURN r
    UNION
    MATCH (r:Record) SEARCH r IN (
      VECTOR INDEX rescind_meaning FOR $probe WHERE r.space = $space AND r.state = 'deleted' LIMIT 100
    )
    FILTER r IN gone
    RETURN r
  } AS vectors,
  size([r IN records WHERE r.terms IS NOT NULL]) AS texts,
  COUNT {
    MATCH (copy:Audit {space_uid: audit.space_uid, kind: 'export'})
    WHERE copy.sequence < audit.sequence AND (first IS NULL OR copy.at >= first)
  } AS exports,
  COLLECT {
    MATCH (copy:Audit {space_uid: '', kind: 'backup'})
    // A backup holds deleted bytes too, unless a scrub came between. Ids sort by time.
    LET holds = copy.scrubbed < audit.sequence AND copy.id > space.uid
      AND (first IS NULL OR copy.at >= first)
    ORDER BY copy.sequence
    WITH copy.path AS path, collect(holds) AS held
    WHERE true IN held
    RETURN [path, last(held)] ORDER BY path
  } AS backups
