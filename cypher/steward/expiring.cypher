// What expires soon?
// Served records that expire within that many days, or are to be verified by then, soonest first.
// $days = 30: how far ahead to look
LET now = datetime($now)
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.state = 'active' AND r.fresh_until > now
UNWIND [['expires', r.expires_at], ['verify', r.verify_after]] AS due
FILTER due[1] <= now + duration({days: $days})
RETURN r.id AS id, due[0] AS what, due[1] AS at, r.origin AS origin, r.text AS text
ORDER BY at, id LIMIT $limit
