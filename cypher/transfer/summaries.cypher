// A space's summaries.
MATCH (s:Summary {space: $space}) WHERE s.print IS NOT NULL
RETURN s {
  .id, .print, .name,
  members: COLLECT { MATCH (s)-[e:HAD_MEMBER]->(r) RETURN r.id ORDER BY e.position }
} AS summary ORDER BY s.id
