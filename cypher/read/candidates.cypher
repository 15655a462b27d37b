// Recall's first statement: the $limit nearest records by meaning, the best by words, and the
// pinned ones, among those that may be served. The vector index applies every filter itself.
LET from = datetime($from), until = datetime($until), fresh = datetime($fresh)
CALL (from, until, fresh) {
  FILTER $scopes IS NULL
  MATCH (r:Record) SEARCH r IN (
    VECTOR INDEX rescind_meaning FOR $vector
    WHERE r.space = $space AND r.state IN $states AND r.authority >= $authority
      AND r.valid_from <= from AND r.until > until AND r.fresh_until > fresh
    LIMIT $limit
  ) SCORE AS near
  RETURN r, 0.0 AS score, near
  UNION ALL
  FILTER $scopes IS NOT NULL
  MATCH (r:Record) SEARCH r IN (
    VECTOR INDEX rescind_meaning FOR $vector
    WHERE r.space = $space AND r.state IN $states AND r.authority >= $authority
      AND r.valid_from <= from AND r.until > until AND r.fresh_until > fresh AND r.scope IN $scopes
    LIMIT $limit
  ) SCORE AS near
  RETURN r, 0.0 AS score, near
  UNION ALL
  // Hits stream best first, so those that fail the filter use up none of the limit.
  CALL db.index.fulltext.queryNodes('rescind_words', $words)
  YIELD node AS r, score
  LET own = r {.space, .state, .authority, .valid_from, .until, .fresh_until, .scope}
  FILTER own.space = $space AND own.state IN $states AND own.authority >= $authority
    AND own.valid_from <= from AND own.until > until AND own.fresh_until > fresh
    AND ($scopes IS NULL OR own.scope IN $scopes)
  RETURN r, score, null AS near LIMIT $limit
  UNION ALL
  MATCH (r:Record {space: $space, pinned: true})
  FILTER r.state IN $states AND r.authority >= $authority
    AND r.valid_from <= from AND r.until > until AND r.fresh_until > fresh
    AND ($scopes IS NULL OR r.scope IN $scopes)
  RETURN r, 0.0 AS score, null AS near
}
WITH r, max(score) AS score, max(near) AS near
// A map projection reads a node's properties in one pass. Each `r.name` would take another.
LET own = r {
  .id, .terms, .authority, .said_at, .category, .yields, .confidence, .pinned, .state, .extracted,
  .conversation_id, .turn, .position
}
// An extracted memory stands where its sentence does.
LET said = CASE WHEN own.extracted THEN head([(r)-[:WAS_DERIVED_FROM]->(s) | s]) ELSE r END
LET place = CASE WHEN own.extracted THEN said {.conversation_id, .turn, .position} ELSE own END
MATCH (said)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN collect([
  own.id, 2 * coalesce(near, vector.similarity.cosine(r {.embedding}.embedding, $vector), 0.5) - 1,
  score, coalesce(own.terms, ''), place.conversation_id, place.turn, place.position, agent.handle,
  own.authority, own.said_at.epochSeconds + own.said_at.offsetSeconds,
  coalesce(own.category, own.yields), r:Memory, coalesce(own.confidence, 1.0),
  own.pinned IS NOT NULL AND own.state = 'active',
  CASE WHEN $metadata THEN coalesce(r.metadata, [(r)<-[:HAD_MEMBER]-(m:Message) | m.metadata][0]) END
]) AS candidates
