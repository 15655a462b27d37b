// Why is this believed?
// The record, all that it derives from, and the other memories that make the same claim.
// $id: a record
MATCH (start:Record {space: $space, id: $id})
CALL (start) {
  MATCH (start)-[:WAS_DERIVED_FROM*0..]->(r)
  WITH DISTINCT r, start
  RETURN r, CASE r WHEN start THEN 'the record' ELSE 'input' END AS role
  UNION
  MATCH (r:Memory {space: $space, text_print: start.text_print})
  WHERE r <> start AND r.subject_print = start.subject_print AND r.state = 'active'
  RETURN r, 'same claim' AS role
  UNION
  MATCH (r:Memory {space: $space, key_print: start.key_print})
  WHERE r <> start AND r.value_print = start.value_print AND r.state = 'active'
  RETURN r, 'same claim' AS role
}
WITH start, r, min(role) AS role
MATCH (r)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN r.id AS id, role AS role, r.state AS state, r.origin AS origin,
       CASE WHEN NOT r:Tombstone THEN agent.name END AS by, r.said_at AS said_at, r.text AS text,
       COLLECT { MATCH (r)-[:WAS_DERIVED_FROM]->(input) RETURN input.id ORDER BY input.id } AS inputs
ORDER BY r <> start, role, id DESC LIMIT $limit
