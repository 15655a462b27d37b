// The first $limit summaries after $after, each with the invariants that it breaks.
MATCH (n:Summary {space: $space}) WHERE n.print > $after
WITH n ORDER BY n.space, n.print LIMIT $limit
RETURN n.print AS cursor, n.id AS id, CASE
  WHEN n.name IS NULL
    OR EXISTS { (n)-[:HAD_MEMBER]->(r WHERE NOT r:Tombstone OR r.was IS NOT NULL) } THEN []
  ELSE ['nameless']
END AS broken
