// For the sentences in $ids, the active memory that was extracted from the whole of each.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})<-[:WAS_DERIVED_FROM]-(twin)
WHERE twin.twin AND twin.extracted AND twin.state = 'active'
RETURN id, twin.id AS twin
