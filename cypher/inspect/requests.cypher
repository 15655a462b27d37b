// The oldest $limit open requests to forget, each with up to $shown of the records that it holds.
MATCH (request:Request {space: $space}) WHERE request.id IS NOT NULL
WITH request ORDER BY request.space, request.id LIMIT $limit
RETURN request.id AS id, toString(request.at) AS at,
  COLLECT { MATCH (request)-[:USED]->(r) WHERE r.hold IS NOT NULL RETURN r.id LIMIT $shown } AS held
