// The records $ids, those of the $scope, and the first $limit active ones $after an id; null is
// none. Each comes with the notes that stand for it: the memories that were extracted from it, or
// else itself, unless it is filler or only sums up other records.
CALL () {
  UNWIND $ids AS id
  MATCH (found:Record {space: $space, id: id})
  RETURN found
  UNION ALL
  MATCH (found:Record {scope: $scope, space: $space})
  RETURN found
  UNION ALL
  MATCH (found:Record {space: $space}) WHERE $after < found.id < 'g' AND found.state = 'active'
  RETURN found ORDER BY found.space, found.id LIMIT $limit
}
LET extracted = COLLECT {
  MATCH (found)<-[:WAS_DERIVED_FROM]-(memory {extracted: true}) RETURN memory ORDER BY memory.id
}
RETURN found.id AS id, [
  r IN CASE WHEN extracted = [] THEN [found] ELSE extracted END
  WHERE r.state <> 'deleted' AND (r:Memory OR r.terms IS NOT NULL)
    AND NOT EXISTS { (r)-[:WAS_GENERATED_BY]->(a WHERE a.kind IN ['summarise', 'generalise']) } | r {
    .id, .text, .origin, .scope, memory: r:Memory, active: r.state = 'active',
    expired: r.fresh_until <= datetime($now), recorded_at: toString(r.recorded_at),
    metadata: coalesce(r.metadata, [(r)<-[:HAD_MEMBER]-(message:Message) | message.metadata][0])
  }
] AS notes
