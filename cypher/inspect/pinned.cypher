// Up to $limit of the pinned records that are active.
MATCH (r:Record {space: $space, pinned: true})
FILTER r.state = 'active'
RETURN r.id AS id LIMIT $limit
