// For each of the $episodes: its latest active memories, and the facts inferred from them so far.
UNWIND $episodes AS episode
LET memories = COLLECT {
  MATCH (m:Memory {space: $space, episode: episode})
  WHERE m.state = 'active' AND m.fresh_until > datetime($now)
  RETURN m
}
RETURN COLLECT { UNWIND memories AS m RETURN m.id ORDER BY m.place DESC LIMIT 50 } AS ids, COLLECT {
  UNWIND memories AS m
  MATCH (m)<-[:WAS_DERIVED_FROM]-(fact)-[:WAS_GENERATED_BY]->({kind: 'generalise'})
  RETURN DISTINCT fact.id
} AS facts
