// For each of the $claims, the records that may repeat it: the best by its words, the nearest by
// meaning, those already joined to it, and the replies that it prompted. A sentence comes
// with the memories extracted from it, and a memory with its own sentences. None is in $leave_out.
UNWIND $claims AS given
MATCH (claim:Record {space: $space, id: given.id})
LET own = [(claim {extracted: true})-[:WAS_DERIVED_FROM]->(sentence) | sentence]
LET said = coalesce(own[0], claim)
LET vector = coalesce(claim.embedding, said.embedding)
WITH given, claim, own, said, vector, COLLECT {
  CALL db.index.fulltext.queryNodes('rescind_words', given.words) YIELD node
  FILTER node.space = $space AND NOT node.id IN $leave_out
  RETURN node LIMIT $limit
} AS worded, COLLECT {
  MATCH (claim)<-[:USED]-(:Activity {kind: 'reply'})<-[:WAS_GENERATED_BY]-()-[:HAD_MEMBER]->(r)
  RETURN r
  UNION
  WITH said WHERE said.origin <> 'assistant'
  // The turns up to the next one by a person: tool calls may come before the answer.
  LET following = COLLECT {
    MATCH (m:Message {space: $space, conversation_id: said.conversation_id})
    WHERE said.turn < m.position <= said.turn + 8
    RETURN m ORDER BY m.position
  }
  UNWIND following AS reply
  FILTER none(m IN following WHERE m.role = 'user' AND m.position <= reply.position)
  MATCH (reply)-[:HAD_MEMBER]->(r {origin: 'assistant'})
  RETURN r
} AS prompted, COLLECT {
  MATCH (claim)<-[:RESTATES]-(r) RETURN r
  UNION
  WITH claim, vector WHERE claim:Memory AND vector IS NOT NULL
  MATCH (r:Record) SEARCH r IN (
    VECTOR INDEX rescind_meaning FOR vector WHERE r.space = $space LIMIT 16
  )
  RETURN r
} AS near
RETURN given.id AS id, [r IN worded | r.id] AS worded,
  head(COLLECT {
    MATCH (claim)<-[:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone' RETURN next.text
  }) AS successor,
  COLLECT {
    UNWIND own + worded + prompted + near AS found
    UNWIND [found] + [(found)<-[:WAS_DERIVED_FROM]-(memory {extracted: true}) | memory] AS r
    WITH DISTINCT r WHERE (r.terms IS NOT NULL OR (r.twin AND r.text IS NOT NULL))
      AND r <> claim AND NOT r.id IN $leave_out
    LET sentence = CASE WHEN r.extracted THEN head([(r)-[:WAS_DERIVED_FROM]->(s) | s]) ELSE r END
    MATCH (sentence)-[:WAS_ATTRIBUTED_TO]->(agent)
    RETURN r {
      .id, .text, .origin, .state, .subject, .subject_print, .scope, .message_id, .extracted,
      by: agent.name, own: r IN own, sibling: r.twin IS NULL AND r <> sentence AND sentence IN own,
      kind: CASE WHEN r:Memory THEN 'memory' ELSE 'source' END, retired: r.change IS NOT NULL,
      prompted: r IN prompted, successor: EXISTS { (r)-[:SUPERSEDES]->(claim) },
      cosine: 2 * vector.similarity.cosine(coalesce(r.embedding, sentence.embedding), vector) - 1
    }
  } AS candidates
