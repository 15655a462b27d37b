// The first $limit messages after $after, each with the invariants that it breaks.
MATCH (m:Message {space: $space}) WHERE m.id > $after
WITH m ORDER BY m.space, m.id LIMIT $limit
LET holds = {
  attributed: [(m)<-[:HAD_MEMBER]-(c:Conversation {space: $space}) | c.id] = [m.conversation_id],
  nameless: coalesce(m.external_id, m.metadata) IS NULL
    OR EXISTS { (m)-[:HAD_MEMBER]->(r WHERE NOT r:Tombstone OR r.was IS NOT NULL) }
}
RETURN m.id AS cursor, m.id AS id, [name IN keys(holds) WHERE NOT coalesce(holds[name], false)] AS broken
