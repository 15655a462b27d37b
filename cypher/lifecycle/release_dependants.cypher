// Clear the staleness of the records $ids and of all that depends on them, and return those.
UNWIND $ids AS id
MATCH (start:Record {space: $space, id: id})
MATCH (start)<-[e:WAS_DERIVED_FROM|RESTATES WHERE e:WAS_DERIVED_FROM OR e.echo]-*(reached)
WITH DISTINCT reached
WHERE reached.stale AND coalesce(reached.was, reached.state) <> 'deleted'
REMOVE reached.stale
RETURN reached.id AS id
