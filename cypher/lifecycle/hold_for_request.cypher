// Put the records $ids under the $request, and give the $hold to those that have none.
MATCH (request:Request {space: $space, id: $request})
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE r.state <> 'deleted'
MERGE (request)-[:USED]->(r)
WITH r WHERE r.hold IS NULL
SET r.hold = $hold, r.revised = $hold[2]
RETURN r.id AS id
