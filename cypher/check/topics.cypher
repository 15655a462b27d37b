// The first $limit topics after $after, each with the invariants that it breaks.
MATCH (n:Topic {space: $space}) WHERE n.folded > $after
WITH n ORDER BY n.space, n.folded LIMIT $limit
RETURN n.folded AS cursor, elementId(n) AS id, CASE
  WHEN EXISTS { (n)<-[:MENTIONS]-(r WHERE NOT r:Tombstone OR r.reason = 'archived') } THEN []
  ELSE ['nameless']
END AS broken
