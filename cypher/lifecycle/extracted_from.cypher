// The live memories that were extracted from the sentences $ids.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})<-[:WAS_DERIVED_FROM]-(memory {extracted: true})
WHERE coalesce(memory.was, memory.state) <> 'deleted'
RETURN DISTINCT memory.id AS id
