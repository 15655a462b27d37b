// The first $conversations that are due by $by, or all if that is null. Each has the position of its
// first message that is not consolidated, and when that and its last message were said.
MATCH (c:Conversation {space: $space}) WHERE c.due <= $by
WITH c LIMIT coalesce($conversations, 9223372036854775807)
LET start = coalesce(c.summarised, 0)
LET said = COLLECT {
  UNWIND [start, c.length - 1] AS position
  OPTIONAL MATCH (m:Message {space: $space, conversation_id: c.id, position: position})
  LET recorded = coalesce(head([(m)-[:HAD_MEMBER]->(r) | r.recorded_at]), datetime($now))
  RETURN toString(CASE WHEN m.said_at < recorded THEN m.said_at ELSE recorded END)
}
OPTIONAL MATCH (summary:Summary {space: $space, id: c.id})
RETURN c.id AS id, c.print AS print, c.name AS name, start, c.length AS length, said,
       summary.print AS summary
