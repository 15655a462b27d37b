// Counts of a space's records, by state and by whether they were recorded since $recently.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL
RETURN CASE WHEN r.was IS NULL THEN r.state ELSE r.reason END AS state,
       r.recorded_at > datetime($recently) AS recent, count(r) AS records,
       count(r.embedding) AS vectors, min(r.recorded_at.epochSeconds) AS first,
       sum(size(coalesce(r.text, '')) + size(coalesce(r.metadata, ''))) AS characters
