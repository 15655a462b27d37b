// Clear what may be personal from the messages, conversations, summaries and agents whose last
// record was among $ids.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
WITH collect(r) AS gone
CALL (gone) {
  UNWIND gone AS r
  MATCH (r)<-[:HAD_MEMBER]-(holder)
  WITH DISTINCT holder
  WHERE NOT EXISTS { (holder)-[:HAD_MEMBER]->(other) WHERE NOT other:Tombstone }
  REMOVE holder.name, holder.external_id, holder.metadata
  WITH holder
  MATCH (holder)<-[:HAD_MEMBER]-(conversation)
  WITH DISTINCT conversation
  WHERE NOT EXISTS { (conversation)-[:HAD_MEMBER]->()-[:HAD_MEMBER]->(other) WHERE NOT other:Tombstone }
  REMOVE conversation.name
}
UNWIND gone AS r
MATCH (r)-[:WAS_ATTRIBUTED_TO]->(agent)
WITH DISTINCT agent
WHERE NOT EXISTS { (agent)<-[:WAS_ATTRIBUTED_TO]-(other) WHERE NOT other:Tombstone }
REMOVE agent.name, agent.handle
