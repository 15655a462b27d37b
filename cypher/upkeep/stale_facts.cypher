// The episodes behind those records in $ids that are facts which upkeep inferred.
UNWIND $ids AS id
MATCH ({kind: 'generalise'})<-[:WAS_GENERATED_BY]-(:Record {space: $space, id: id})-[:WAS_DERIVED_FROM]->(m)
WHERE m.episode IS NOT NULL
RETURN DISTINCT m.episode AS id
