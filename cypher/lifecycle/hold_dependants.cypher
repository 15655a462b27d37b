// Hold back all that derives from the records $ids, and the assistant's echoes of that. The
// echoes of $ids themselves are carriers, and follow by another rule, unless the record is stale.
// An extracted memory stands while its sentence is only the carrier of another claim.
UNWIND $ids AS id
MATCH (start:Record {space: $space, id: id})<-[first:WAS_DERIVED_FROM|RESTATES]-(next)
WHERE (first:WAS_DERIVED_FROM OR (first.echo AND start.stale))
  AND (next.extracted IS NULL
    OR (start.change IS NOT NULL AND coalesce(start.was, start.state) <> 'deleted'))
WITH DISTINCT next
MATCH (next)<-[e:WAS_DERIVED_FROM|RESTATES WHERE e:WAS_DERIVED_FROM OR e.echo]-*(reached)
WITH DISTINCT reached  // straight after the match, so that the planner walks nodes and not paths
WHERE coalesce(reached.was, reached.state) <> 'deleted' AND reached.stale IS NULL
SET reached.stale = true, reached.until = datetime($never),
    reached.reason = coalesce(reached.reason, 'input_changed'),
    reached.due = CASE WHEN reached.was IS NULL THEN $now END,
    reached.was = CASE reached.was WHEN 'active' THEN 'needs_review' ELSE reached.was END,
    reached.state = CASE reached.state WHEN 'active' THEN 'needs_review' ELSE reached.state END
FILTER reached.state = 'needs_review'
SET reached:NeedsReview
