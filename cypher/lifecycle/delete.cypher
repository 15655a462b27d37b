// Turn the records $ids, all that derives from them and the assistant's echoes of that into
// tombstones of the audit entry $audit, but not the memories $spared, which outlast their sentence.
// Returns those that were not forgotten before. What was pruned or archived is forgotten too.
MATCH (audit:Audit {id: $audit})
UNWIND $ids AS id
MATCH (start:Record {space: $space, id: id})
MATCH (start) (
  ()<-[e:WAS_DERIVED_FROM|RESTATES]-(next) WHERE (e:WAS_DERIVED_FROM OR e.echo) AND NOT next.id IN $spared
)* (r)
WITH DISTINCT r, audit  // straight after the match, so that the planner walks nodes and not paths
WHERE coalesce(r.was, r.state) <> 'deleted'
// Only what is listed here survives, so that a new property cannot be overlooked.
FOREACH (key IN [key IN keys(r) WHERE NOT key IN [
  'id', 'space', 'origin', 'authority', 'said_at', 'recorded_at', 'valid_from', 'valid_to',
  'expires_at', 'dated', 'extracted', 'place', 'mark', 'change', 'message_id', 'conversation_id',
  'turn', 'position', 'text_print', 'subject_print', 'key_print', 'value_print', 'state', 'until'
]] | REMOVE r[key])
SET r += {state: 'deleted', reason: 'forgotten', deleted_at: audit.at, until: datetime($never)},
    r:Tombstone
REMOVE r:NeedsReview:Superseded
CREATE (r)-[:WAS_INVALIDATED_BY]->(audit)
RETURN collect(r.id) AS ids, collect(DISTINCT r.key_print) AS keys
