// What decides the state of each record in $ids: its own change and those of what it restates.
// A tombstone that was never retired shields nothing, and neither does a stale record.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE r.state <> 'deleted'
RETURN id, r.place AS place, r.origin AS origin, r.state AS state, r.change AS change,
       r.stale IS NOT NULL AS stale, COLLECT {
  MATCH (r)-[:RESTATES]->(claim) WHERE claim.change IS NOT NULL OR claim.state = 'active'
  RETURN [coalesce(claim.key_print + claim.value_print, claim.text_print), claim.change]
} AS restated
