// The audit entry $id, its space's present name, and the ids of the tombstones that it left.
MATCH (audit:Audit {id: $id})
OPTIONAL MATCH (space:Space {uid: audit.space_uid})
RETURN audit {.*, at: toString(audit.at)} AS entry, space.id AS space,
       COLLECT { MATCH (audit)<-[:WAS_INVALIDATED_BY]-(r) RETURN r.id ORDER BY r.id } AS deleted
