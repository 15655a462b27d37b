// The messages $ids, whole.
UNWIND $ids AS id
MATCH (m:Message {space: $space, id: id})<-[:HAD_MEMBER]-(c:Conversation)
RETURN m {
  .id, .conversation_id, .position, .role, .dated, .prints, .external_id, .external_print,
  .metadata, .unextracted, said_at: toString(m.said_at), conversation: c.name, conversation_print: c.print,
  recalled: COLLECT { MATCH (m)-[:WAS_GENERATED_BY]->()-[:USED]->(r) RETURN r.id ORDER BY r.id }
} AS message
