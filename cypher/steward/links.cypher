// What links two topics?
// The active records that mention both or derive from records that do. Then, for each third topic
// that is mentioned with both, the records that say so.
// $about: one topic
// $other: the other topic
MATCH (topic:Topic {space: $space})
WHERE topic.folded IS NOT NULL AND toLower(topic.name) IN [toLower(trim($about)), toLower(trim($other))]
WITH collect(topic) AS ends
CALL (ends) {
  UNWIND ends AS end
  MATCH (end)<-[:MENTIONS]-(first)
  MATCH (first)<-[:WAS_DERIVED_FROM*0..]-(r)
  WITH DISTINCT end, r WHERE r.state = 'active'
  WITH r, count(end) AS reached WHERE reached > 1
  RETURN r, null AS through
  UNION
  UNWIND ends AS end
  MATCH (end)<-[:MENTIONS]-(r {state: 'active'})-[:MENTIONS]->(third)
  WHERE NOT third IN ends AND single(other IN ends WHERE EXISTS { (r)-[:MENTIONS]->(other) })
  WITH third, count(DISTINCT end) AS reached, collect(r) AS records WHERE reached > 1
  UNWIND records AS r
  RETURN r, third.name AS through
}
RETURN r.id AS id, through AS through, r.origin AS origin, r.said_at AS said_at, r.text AS text
ORDER BY through IS NOT NULL, through, id LIMIT $limit
