// For each of the $cues, records in the $states that were said before it, in that order: the best
// by its words, and those of the last $turns turns. A sentence brings the memories of its clauses.
UNWIND $cues AS cue
RETURN COLLECT {
  CALL (cue) {
    CALL db.index.fulltext.queryNodes('rescind_words', cue.words) YIELD node
    FILTER node.space = $space AND node.state IN $states AND node.place < cue.place
    RETURN node LIMIT $limit
    UNION
    MATCH (m:Message {space: $space, conversation_id: cue.conversation_id})
    WHERE cue.turn - $turns <= m.position <= cue.turn
    MATCH (m)-[:HAD_MEMBER]->(node)
    RETURN node ORDER BY node.place DESC LIMIT 4 * $limit
  }
  UNWIND [node] + [(node)<-[:WAS_DERIVED_FROM]-(m {extracted: true}) WHERE m.twin IS NULL | m] AS r
  WITH DISTINCT r, cue WHERE r.state IN $states AND r.place < cue.place
  LET said = CASE WHEN r.extracted THEN head([(r)-[:WAS_DERIVED_FROM]->(s) | s]) ELSE r END
  MATCH (said)-[:WAS_ATTRIBUTED_TO]->(agent)
  RETURN [
    r.id, r.text, CASE WHEN r:Memory THEN 'memory' ELSE 'source' END, r.origin,
    CASE WHEN said:Source THEN agent.name END, r.subject, said.message_id,
    CASE WHEN said.conversation_id = cue.conversation_id THEN cue.turn - said.turn END
  ] ORDER BY r.place, r.id
} AS earlier
