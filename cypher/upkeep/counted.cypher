// The memories that count against a quota, and the least valuable $limit of those that may be
// moved out: expired, then held, then by importance, then the oldest. Nothing from $before on is among them.
MATCH (m:Memory {space: $space})
WHERE m.text_print IS NOT NULL AND m.state IN ['active', 'needs_review']
  AND NOT EXISTS { (m)-[:WAS_GENERATED_BY]->({kind: 'summarise'}) }
WITH m, m.pinned IS NULL AND m.is_instruction IS NULL AND NOT m.category IN $lasting
  AND coalesce(m.hold[0], '') <> 'requested' AND m.id < $before AS movable
ORDER BY m.fresh_until > datetime($now), m.state = 'active', m.importance, m.id
RETURN count(m) AS count, collect(CASE WHEN movable THEN m.id END)[..$limit] AS least
