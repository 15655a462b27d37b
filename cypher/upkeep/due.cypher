// The records that upkeep must look at by $by: the first $limit, or all if that is null.
MATCH (r:Record {space: $space}) WHERE r.due <= $by
RETURN r.id AS id LIMIT coalesce($limit, 9223372036854775807)
