// Take the memories $ids out of the running for the profile: a later one makes the same claim.
UNWIND $ids AS id
MATCH (m:Record {space: $space, id: id})
REMOVE m.rank
