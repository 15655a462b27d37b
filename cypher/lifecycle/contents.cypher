// Everything in a space that a value could be written in: a record's or
// a message's id with its texts and metadata, or the fingerprint and name of something else.
CALL () {
  MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.state <> 'deleted'
  // An extractor's keys are its own words, and its subjects are speakers' names.
  RETURN 'record' AS kind, r.id AS id,
         [r.text, r.value, r.scope] + CASE WHEN r.extracted THEN [] ELSE [r.key, r.subject] END AS texts,
         r.metadata AS metadata
  UNION ALL
  MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.extracted AND r.subject IS NOT NULL
  RETURN 'name' AS kind, r.id AS id, [r.subject] AS texts, null AS metadata
  UNION ALL
  MATCH (m:Message {space: $space}) WHERE m.id IS NOT NULL AND m.metadata IS NOT NULL
  RETURN 'message' AS kind, m.id AS id, [] AS texts, m.metadata AS metadata
  UNION ALL
  MATCH (m:Message {space: $space}) WHERE m.id IS NOT NULL AND m.external_id IS NOT NULL
  RETURN 'name' AS kind, m.id AS id, [m.external_id] AS texts, null AS metadata
  UNION ALL
  CALL () {
    MATCH (n:Conversation {space: $space}) WHERE n.print IS NOT NULL RETURN n
    UNION ALL
    MATCH (n:Summary {space: $space}) WHERE n.print IS NOT NULL RETURN n
    UNION ALL
    MATCH (n:Agent {space: $space}) WHERE n.print IS NOT NULL RETURN n
  }
  RETURN 'name' AS kind, n.print AS id, [n.name] AS texts, null AS metadata
}
RETURN kind, id, texts, metadata
