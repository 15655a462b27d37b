// Join the tombstones $ids that have no audit entry to the entry $audit.
MATCH (audit:Audit {id: $audit})
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE NOT EXISTS { (r)-[:WAS_INVALIDATED_BY]->() }
CREATE (r)-[:WAS_INVALIDATED_BY]->(audit)
