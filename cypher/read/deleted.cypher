// The tombstones among $ids.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE r.state = 'deleted'
RETURN id
