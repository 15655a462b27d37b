// The memories extracted from the sentences $ids, in any state, each with a pair of its
// sentence's id and its own fingerprint. If it was undone, `undone` is its extractor's fingerprint.
UNWIND $ids AS sentence
MATCH (:Record {space: $space, id: sentence})<-[:WAS_DERIVED_FROM]-(memory {extracted: true})
RETURN [sentence, memory.text_print] AS pair, memory.id AS id,
  CASE WHEN memory.reason = 'undone' THEN [(memory)-[:WAS_ATTRIBUTED_TO]->(a) | a.print][0] END AS undone
