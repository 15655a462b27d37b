// For each of the $claims, the records that may repeat it: the best by its words, the nearest by
// meaning, those already joined to it, and the replies that it prompted. None is in $leave_out.
UNWIND $claims AS given
MATCH (claim:Record {space: $space, id: given.id})
WITH given, claim, COLLECT {
  CALL db.index.fulltext.queryNodes('rescind_words', given.words) YIELD node
  FILTER node.space = $space AND NOT node.id IN $leave_out
  RETURN node LIMIT $limit
} AS worded, COLLECT {
  MATCH (claim)<-[:USED]-(:Activity {kind: 'reply'})<-[:WAS_GENERATED_BY]-()-[:HAD_MEMBER]->(r)
  RETURN r
  UNION
  WITH claim WHERE claim.origin <> 'assistant'
  // The turns up to the next one by a person: tool calls may come before the answer.
  LET following = COLLECT {
    MATCH (m:Message {space: $space, conversation_id: claim.conversation_id})
    WHERE claim.turn < m.position <= claim.turn + 8
    RETURN m ORDER BY m.position
  }
  UNWIND following AS reply
  FILTER none(m IN following WHERE m.role = 'user' AND m.position <= reply.position)
  MATCH (reply)-[:HAD_MEMBER]->(r {origin: 'assistant'})
  RETURN r
} AS prompted, COLLECT {
  MATCH (claim)<-[:RESTATES]-(r) RETURN r
  UNION
  WITH claim WHERE claim:Memory AND claim.embedding IS NOT NULL
  MATCH (r:Record) SEARCH r IN (
    VECTOR INDEX rescind_meaning FOR claim.embedding WHERE r.space = $space LIMIT 16
  )
  RETURN r
} AS near
RETURN given.id AS id, [r IN worded | r.id] AS worded,
  head(COLLECT {
    MATCH (claim)<-[:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone' RETURN next.text
  }) AS successor,
  COLLECT {
    UNWIND worded + prompted + near AS r
    WITH DISTINCT r WHERE r.terms IS NOT NULL AND r <> claim AND NOT r.id IN $leave_out
    MATCH (r)-[:WAS_ATTRIBUTED_TO]->(agent)
    RETURN r {
      .id, .text, .origin, .state, .subject, .subject_print, .scope, .message_id, by: agent.name,
      kind: CASE WHEN r:Memory THEN 'memory' ELSE 'source' END, retired: r.change IS NOT NULL,
      prompted: r IN prompted, successor: EXISTS { (r)-[:SUPERSEDES]->(claim) },
      cosine: 2 * vector.similarity.cosine(r.embedding, claim.embedding) - 1
    }
  } AS candidates
