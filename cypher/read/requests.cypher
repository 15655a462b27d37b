// The open requests to forget, oldest first, with the records that each holds.
MATCH (request:Request {space: $space}) WHERE request.id IS NOT NULL
RETURN request.id AS id, toString(request.at) AS at, request.values AS values,
  COLLECT { MATCH (request)-[:USED]->(r) WHERE r.hold IS NOT NULL RETURN r.id ORDER BY r.id } AS held
ORDER BY id
