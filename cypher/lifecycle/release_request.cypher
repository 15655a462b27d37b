// Close the requests $ids, and lift the holds that no other open request needs.
UNWIND $ids AS id
MATCH (request:Request {space: $space, id: id})
REMOVE request:Request, request.values
WITH request
MATCH (request)-[:USED]->(r) WHERE r.hold[0] = 'requested' AND NOT EXISTS { (r)<-[:USED]-(:Request) }
SET r.hold = null, r.revised = $now
RETURN r.id AS id
