// Move sentences within their messages.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})<-[membership:HAD_MEMBER]-(:Message)
SET r.position = row.position, membership.position = row.position
