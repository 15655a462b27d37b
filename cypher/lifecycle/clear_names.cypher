// Clear what may be personal from the messages, conversations, summaries and agents whose last
// record was among $ids. A topic goes, and a request is closed, with its last record.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
WITH collect(r) AS gone
CALL (gone) {
  UNWIND gone AS r
  MATCH (r)<-[:HAD_MEMBER]-(holder)
  WITH DISTINCT holder
  REMOVE holder.external_id  // it may be a hash of the whole message
  WITH holder
  WHERE NOT EXISTS { (holder)-[:HAD_MEMBER]->(other) WHERE NOT other:Tombstone OR other.reason = 'archived' }
  REMOVE holder.name, holder.metadata, holder.unextracted
  WITH holder
  MATCH (holder)<-[:HAD_MEMBER]-(conversation)
  WITH DISTINCT conversation
  WHERE NOT EXISTS {
    (conversation)-[:HAD_MEMBER]->()-[:HAD_MEMBER]->(other)
    WHERE NOT other:Tombstone OR other.reason = 'archived'
  }
  REMOVE conversation.name
  WITH conversation
  MATCH (summary:Summary {space: $space, id: conversation.id})  // upkeep named it after that
  REMOVE summary.name
}
CALL (gone) {
  UNWIND gone AS r
  MATCH (r)-[mention:MENTIONS]->(topic)
  DELETE mention
  WITH DISTINCT topic WHERE NOT EXISTS { (topic)--() }
  DELETE topic
}
CALL (gone) {
  UNWIND gone AS r
  MATCH (r)<-[:USED]-(request:Request)
  WITH DISTINCT request WHERE NOT EXISTS { (request)-[:USED]->(held) WHERE held.hold IS NOT NULL }
  REMOVE request:Request, request.values
}
UNWIND gone AS r
UNWIND [r] + [(r {extracted: true})-[:WAS_DERIVED_FROM]->(sentence:Tombstone) | sentence] AS said
MATCH (said)-[:WAS_ATTRIBUTED_TO]->(agent)
WITH DISTINCT agent
WHERE NOT EXISTS {
  (agent)<-[:WAS_ATTRIBUTED_TO]-(other) WHERE NOT other:Tombstone OR other.reason = 'archived'
    // The memory of a pruned sentence is still served with its speaker.
    OR (other.was IS NOT NULL AND EXISTS { (other)<-[:WAS_DERIVED_FROM]-(:!Tombstone {extracted: true}) })
}
REMOVE agent.name, agent.handle
