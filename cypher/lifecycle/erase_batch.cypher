// Delete up to $limit nodes of a space, records first. Returns their number and the records' ids.
CALL () {
  MATCH (n:Record {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Message {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Activity {space: $space}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Summary {space: $space}) WHERE n.print IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Conversation {space: $space}) WHERE n.print IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Agent {space: $space}) WHERE n.print IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Topic {space: $space}) WHERE n.folded IS NOT NULL RETURN n
}
WITH n LIMIT $limit
WITH n, CASE WHEN n:Record AND (NOT n:Tombstone OR n.was IS NOT NULL) THEN n.id END AS id
DETACH DELETE n
WITH count(*) AS nodes, collect(id) AS ids
MATCH (space:Space {print: $print}) USING INDEX SEEK space:Space(print)
MATCH (audit:Audit {id: space.erasing}) USING INDEX SEEK audit:Audit(id)
SET audit.count = audit.count + size(ids)
CALL (space, nodes) {
  FILTER nodes < $limit
  REMOVE space.id, space.erasing, space.unnamed, space.requested, space.claimed, space.memories,
    space.embedded, space.embedded_characters, space.llm_calls, space.llm_characters
}
RETURN nodes, ids
