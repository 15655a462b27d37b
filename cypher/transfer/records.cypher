// The ids of the first $limit records after $after, up to $last.
MATCH (r:Record {space: $space}) WHERE $after < r.id <= $last
RETURN r.id AS id ORDER BY r.space, r.id LIMIT $limit
