// The records that are not active, among those that the records $ids depend on directly.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[e:WAS_DERIVED_FROM|RESTATES]->(input)
WHERE (e:WAS_DERIVED_FROM OR e.echo) AND coalesce(input.was, input.state) <> 'active'
RETURN DISTINCT input.id AS id
