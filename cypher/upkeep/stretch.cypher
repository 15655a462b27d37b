// The active memories that were extracted from the positions $start up to $end of a conversation.
MATCH (m:Message {space: $space, conversation_id: $conversation}) WHERE $start <= m.position < $end
MATCH (m)-[:HAD_MEMBER]->()<-[:WAS_DERIVED_FROM]-(memory {extracted: true, state: 'active'})
RETURN DISTINCT memory.id AS id ORDER BY id
