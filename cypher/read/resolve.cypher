// For each of $ids that exists: the record itself, or the records of a message, a request or a summary.
UNWIND $ids AS id
CALL (id) {
  MATCH (:Record {space: $space, id: id})
  RETURN 'record' AS kind, [id] AS members
  UNION ALL
  MATCH (message:Message {space: $space, id: id})
  RETURN 'message' AS kind,
         COLLECT { MATCH (message)-[:HAD_MEMBER]->(r) RETURN r.id ORDER BY r.position, r.id } AS members
  UNION ALL
  MATCH (request:Activity {space: $space, id: id, kind: 'request'})
  RETURN 'request' AS kind, COLLECT {
    MATCH (request)-[:USED]->(r) WHERE r.state = 'deleted' OR (request:Request AND r.hold IS NOT NULL)
    RETURN r.id ORDER BY r.id
  } AS members
  UNION ALL
  MATCH (summary:Summary {space: $space, id: id})
  RETURN 'summary' AS kind,
         COLLECT { MATCH (summary)-[e:HAD_MEMBER]->(r) RETURN r.id ORDER BY e.position } AS members
}
RETURN id, kind, members
