// Up to $limit pairs of memories that contradict each other and may both be served.
MATCH (one)-[:CONTRADICTS {space_uid: $uid}]->(other)
FILTER all(r IN [one, other] WHERE r.space = $space AND r.state = 'active'
                               AND r.fresh_until > datetime($now))
RETURN one.key_print AS key, [one.id, other.id] AS ids LIMIT $limit
