// The summary with the fingerprint $summary, and the ids of its claims in order.
MATCH (summary:Summary {space: $space, print: $summary})
RETURN summary.id AS id,
       COLLECT { MATCH (summary)-[e:HAD_MEMBER]->(r) RETURN r.id ORDER BY e.position } AS members
