// What would forgetting this take?
// As far as the edges say. Forgetting also searches the text for repetitions that have no edge
// yet, so `forget --dry-run` may list more.
// $id: a record
MATCH (start:Record {space: $space, id: $id})
LET kept = coalesce(start.was, start.state) <> 'deleted'
LET equals = COLLECT {
  RETURN start AS same
  UNION
  MATCH (same:Memory {space: $space, text_print: start.text_print})
  WHERE same.subject_print = start.subject_print AND kept
  RETURN same
  UNION
  MATCH (same:Memory {space: $space, key_print: start.key_print})
  WHERE same.value_print = start.value_print AND kept
  RETURN same
}
LET earlier = COLLECT {
  UNWIND equals AS same
  FILTER same:Memory AND kept AND coalesce(same.change, []) = coalesce(start.change, [])
  MATCH (same)-[:SUPERSEDES]->+(old)
  WITH DISTINCT old WHERE old.state <> 'active'
  RETURN old
}
LET carriers = COLLECT {
  UNWIND equals AS same
  MATCH (same:Memory)<-[:RESTATES]-(carrier) WHERE kept RETURN carrier
  UNION
  UNWIND earlier AS old
  MATCH (old)<-[:RESTATES]-(carrier {reason: 'carrier'}) RETURN carrier
}
LET taken = equals + earlier + carriers
// The other memories of a sentence that is only a carrier stand.
LET spared = COLLECT {
  UNWIND earlier + carriers AS carrier
  MATCH (carrier)<-[:WAS_DERIVED_FROM]-(other {extracted: true})
  WHERE other.twin IS NULL AND NOT other IN taken
  RETURN other
}
UNWIND taken AS first
MATCH (first) (
  ()<-[e:WAS_DERIVED_FROM|RESTATES]-(next) WHERE (e:WAS_DERIVED_FROM OR e.echo) AND NOT next IN spared
)* (r)
WITH DISTINCT r, start, equals, earlier, carriers WHERE coalesce(r.was, r.state) <> 'deleted'
RETURN r.id AS id,
       CASE WHEN r = start THEN 'the record' WHEN r IN equals THEN 'same claim'
            WHEN r IN earlier THEN 'earlier version' WHEN r IN carriers OR r:Source THEN 'repeats it'
            ELSE 'derives from it' END AS role,
       r.state AS state, r.origin AS origin, r.text AS text
ORDER BY r <> start, id LIMIT $limit
