// The first $limit agents after $after, each with the invariants that it breaks.
MATCH (n:Agent {space: $space}) WHERE n.print > $after
WITH n ORDER BY n.space, n.print LIMIT $limit
RETURN n.print AS cursor, elementId(n) AS id, CASE
  WHEN coalesce(n.name, n.handle) IS NULL
    OR EXISTS { (n)<-[:WAS_ATTRIBUTED_TO]-(r WHERE NOT r:Tombstone OR r.was IS NOT NULL) } THEN []
  ELSE ['nameless']
END AS broken
