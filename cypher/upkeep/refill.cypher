// Give the archived records in $rows their content back. The archive keeps its copy.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id, reason: 'archived'})
SET r += row.content, r.verify_after = datetime(row.content.verify_after),
    r.state = r.was, r.seen = r.was, r.since = $now, r.due = $now, r.shelved = true
REMOVE r:Tombstone, r.was, r.reason, r.deleted_at
WITH count(r) AS records
MATCH (space:Space {print: $print})
SET space.memories = space.memories + records
