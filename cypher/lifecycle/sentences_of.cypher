// The sentences that the memories in $ids were extracted from.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id, extracted: true})-[:WAS_DERIVED_FROM]->(sentence)
RETURN DISTINCT sentence.id AS id
