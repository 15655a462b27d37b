// Make $members the claims of a summary, in order. Returns the ids of those it had and has lost.
MERGE (summary:Summary {space: $space, print: $summary})
ON CREATE SET summary.id = $id
SET summary.name = $name
WITH summary, COLLECT { MATCH (summary)-[:HAD_MEMBER]->(old) RETURN old.id } AS before
CALL (summary) { MATCH (summary)-[membership:HAD_MEMBER]->() DELETE membership }
CALL (summary) {
  UNWIND range(0, size($members) - 1) AS position
  MATCH (claim:Record {space: $space, id: $members[position]})
  CREATE (summary)-[:HAD_MEMBER {position: position}]->(claim)
}
RETURN summary.id AS id, [id IN before WHERE NOT id IN $members] AS dropped
