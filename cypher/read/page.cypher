// The ids of the first $limit records after $after that pass the filters; null is no filter.
MATCH (r:Record {space: $space}) WHERE r.id > $after
  AND r.state IN $states
  AND ($kind IS NULL OR r:Memory = ($kind = 'memory'))
  AND ($category IS NULL OR r.category = $category)
  AND ($since IS NULL OR r.recorded_at >= datetime($since))
  AND ($contains IS NULL OR toLower(r.text) CONTAINS toLower($contains))
  AND ($agent IS NULL OR EXISTS { (r)-[:WAS_ATTRIBUTED_TO]->({print: $agent}) })
  AND ($conversation IS NULL OR EXISTS { (r)<-[:HAD_MEMBER]-()<-[:HAD_MEMBER]-({print: $conversation}) })
RETURN r.id AS id ORDER BY r.space, r.id LIMIT $limit
