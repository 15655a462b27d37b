// What was believed on a date?
// The memories that were stored, fresh and not yet retired then, even those found wrong since.
// What has been forgotten is left out. A hold or a supersession that was undone is not seen.
// $at: the time
LET at = datetime($at)
MATCH (r:Record {space: $space})
WHERE r.id IS NOT NULL AND r:Memory&!Tombstone AND r.recorded_at <= at AND r.fresh_until > at
  AND (r.state = 'active' OR NOT EXISTS {
    // What retired it: a change of its own, of an input, or of a claim that either repeats.
    MATCH (r) ((held WHERE held.stale)-[e:WAS_DERIVED_FROM|RESTATES WHERE e:WAS_DERIVED_FROM OR e.echo]->())* (reached)
    WITH DISTINCT reached
    UNWIND [reached] + [(reached {reason: 'carrier'})-[:RESTATES]->(claim) | claim] AS cause
    // An end can be dated back, and was known only from its activity on.
    LET ended = [(cause)<-[:USED]-(activity {kind: 'end'}) WHERE cause.mark[0] = 'ended' | activity.at]
    LET changed = [
      change IN [CASE WHEN size(ended) = 0 THEN cause.mark END, cause.hold]
      | datetime(split(change[2], '/')[0])
    ]
    LET replaced = [
      (cause)<-[:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone' | next.recorded_at
    ]
    FILTER any(time IN ended + changed + replaced WHERE time <= at)
    RETURN cause
  })
RETURN r.id AS id, r.origin AS origin, r.recorded_at AS recorded_at, r.state AS state_now,
       r.reason AS reason, r.text AS text
ORDER BY id LIMIT $limit
