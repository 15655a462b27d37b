// What decides the state of each record in $ids: its own change and those of what it restates.
// A tombstone that was never retired shields nothing, and neither does a stale record.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE coalesce(r.was, r.state) <> 'deleted'
RETURN id, r.place AS place, r.origin AS origin, coalesce(r.was, r.state) AS state,
       r.change AS change, r.stale IS NOT NULL AS stale, COLLECT {
  MATCH (r)-[:RESTATES]->(claim)
  WHERE claim.change IS NOT NULL OR coalesce(claim.was, claim.state) = 'active'
  // Among the statements of one key, its timeline alone says which is superseded.
  FILTER NOT coalesce(
    claim.key_print = r.key_print AND claim.change[0] IN ['updated', 'successor_forgotten'], false
  )
  RETURN [coalesce(claim.key_print + claim.value_print, claim.text_print), claim.change]
} AS restated
