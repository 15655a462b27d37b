// The tombstones among $ids, but not those that were only pruned or archived.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE coalesce(r.was, r.state) = 'deleted'
RETURN id
