// Open the request $id, made $at. The fingerprints $values hold later sentences too.
MATCH (space:Space {print: $print})
SET space.requested = true
MERGE (request:Activity {space: $space, id: $id})
SET request:Request, request.kind = 'request', request.at = datetime($at), request.values = $values
