// The ids of the first $limit records in the $ranges of ids that pass the filters; null is no
// filter. An extracted memory is in its sentence's conversation.
UNWIND $ranges AS range
CALL (range) {
  MATCH (r:Record {space: $space}) WHERE range[0] <= r.id <= range[1]
    AND r.state IN $states
    AND ($kind IS NULL OR r:Memory = ($kind = 'memory'))
    AND ($category IS NULL OR r.category = $category)
    AND ($since IS NULL OR r.recorded_at >= datetime($since))
    AND ($contains IS NULL OR toLower(r.text) CONTAINS toLower($contains))
    AND ($agent IS NULL OR EXISTS { (r)-[:WAS_ATTRIBUTED_TO]->({print: $agent}) })
    AND ($conversation IS NULL OR any(
      said IN CASE WHEN r.extracted THEN [(r)-[:WAS_DERIVED_FROM]->(s) | s] ELSE [r] END
      WHERE EXISTS { (said)<-[:HAD_MEMBER]-()<-[:HAD_MEMBER]-({print: $conversation}) }
    ))
  RETURN r.id AS id ORDER BY r.space, r.id LIMIT $limit
}
RETURN id LIMIT $limit
