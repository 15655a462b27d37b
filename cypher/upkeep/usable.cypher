// For each record in $ids, what a claim may cite in its place: itself, or what corrected it. Not
// what is in a conflict, nor what was once in a summary's claim that somebody had forgotten.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})<-[e:SUPERSEDES WHERE e.explicit[0] = 'corrected']-*(r)
WITH DISTINCT r
WHERE r:Memory AND r.state = 'active' AND r.fresh_until > datetime($now)
  AND NOT EXISTS { (r)-[:CONTRADICTS]-() }
  AND NOT EXISTS {
    (r)<-[:WAS_DERIVED_FROM]-(gone {reason: 'forgotten'})-[:WAS_GENERATED_BY]->({kind: 'summarise'})
    WHERE NOT EXISTS { (gone)-[:WAS_DERIVED_FROM]->({reason: 'forgotten'}) }
  }
RETURN r.id AS id
