// The tombstones of the audit entry $id, in the order of their ids and in the form of read/records.
// It is one row, because the driver spends longer on a row than the server does on a tombstone.
MATCH (:Audit {id: $id})<-[:WAS_INVALIDATED_BY]-(r)
MATCH (activity)<-[:WAS_GENERATED_BY]-(r)-[:WAS_ATTRIBUTED_TO]->(agent)
LET own = properties(r)
ORDER BY own.id
RETURN collect(own {
  .*, kind: CASE WHEN r:Memory THEN 'memory' ELSE 'source' END,
  said_at: toString(own.said_at), recorded_at: toString(own.recorded_at),
  valid_from: toString(own.valid_from), valid_to: toString(own.valid_to), until: toString(own.until),
  expires_at: toString(own.expires_at), deleted_at: toString(own.deleted_at),
  agent_print: agent.print, activity: activity.id, activity_kind: activity.kind,
  inputs: coll.sort([(r)-[:WAS_DERIVED_FROM]->(input) | input.id])
}) AS records
