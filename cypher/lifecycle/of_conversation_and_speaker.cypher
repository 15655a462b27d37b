// The records of a conversation, of an agent, or of that agent in that conversation, by
// fingerprint. No row if one that is named does not exist.
OPTIONAL MATCH (conversation:Conversation {space: $space, print: $conversation})
OPTIONAL MATCH (agent:Agent {space: $space, print: $agent})
FILTER (conversation IS NULL) = ($conversation IS NULL) AND (agent IS NULL) = ($agent IS NULL)
RETURN COLLECT {
  MATCH (conversation)-[:HAD_MEMBER]->()-[:HAD_MEMBER]->(r)
  WHERE agent IS NULL OR EXISTS { (r)-[:WAS_ATTRIBUTED_TO]->(agent) }
  RETURN r.id
  UNION
  WITH agent, conversation WHERE conversation IS NULL
  MATCH (agent)<-[:WAS_ATTRIBUTED_TO]-(r)
  RETURN r.id
} AS ids
