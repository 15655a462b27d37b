// Which speakers and agent versions have written?
// Each with how many sentences and memories of theirs are held, and when they were stored.
MATCH (agent:Agent {space: $space})<-[:WAS_ATTRIBUTED_TO]-(r:!Tombstone) WHERE agent.print IS NOT NULL
RETURN agent.name AS by, count(CASE WHEN r:Source THEN 1 END) AS sentences,
       count(CASE WHEN r:Memory THEN 1 END) AS memories,
       min(r.recorded_at) AS first, max(r.recorded_at) AS last
ORDER BY by LIMIT $limit
