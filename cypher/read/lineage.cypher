// What the record $id derives from, what derives from it, and what repeats it.
MATCH (r:Record {space: $space, id: $id})
RETURN COLLECT { MATCH (r)-[:WAS_DERIVED_FROM*]->(input) WITH DISTINCT input RETURN input.id } AS inputs,
       COLLECT { MATCH (r)<-[:WAS_DERIVED_FROM*]-(made) WITH DISTINCT made RETURN made.id } AS dependants,
       COLLECT { MATCH (r)<-[:RESTATES]-(echo) RETURN echo.id } AS echoes,
       COLLECT {
         MATCH (r)-[e:RESTATES|SUPERSEDES|CONTRADICTS]-()
         RETURN {start: startNode(e).id, type: type(e), end: endNode(e).id}
       } AS links
