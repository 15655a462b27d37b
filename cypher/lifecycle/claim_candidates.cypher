// For each of the $searches, the claims that arriving text may repeat: the best by its words, and
// those that it names as recalled.
UNWIND $searches AS search
RETURN COLLECT {
  CALL (search) {
    CALL db.index.fulltext.queryNodes('rescind_words', search.words, {limit: 24}) YIELD node AS r
    RETURN r
    UNION
    UNWIND search.recalled AS id
    MATCH (r:Record {space: $space, id: id})
    RETURN r
  }
  FILTER r.space = $space AND r.terms IS NOT NULL AND (r:Memory OR r.state <> 'active')
  MATCH (r)-[:WAS_ATTRIBUTED_TO]->(agent)
  RETURN r {
    .id, .text, .origin, .state, .subject, .subject_print, .scope, .message_id, .text_print, .stale,
    by: agent.name, kind: CASE WHEN r:Memory THEN 'memory' ELSE 'source' END,
    successor: head(COLLECT {
      MATCH (r)<-[:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone' RETURN next.text
    })
  }
} AS claims
