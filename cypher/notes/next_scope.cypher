// The first scope of any record that sorts after $after and before $before.
MATCH (r:Record) WHERE $after < r.scope < $before AND r.space IS NOT NULL
RETURN r.scope AS scope ORDER BY r.scope LIMIT 1
