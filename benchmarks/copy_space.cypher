CYPHER 25
// Make the $copies of a space, each vector with a little noise. Returns the number of new records.
MATCH (space:Space {id: $space})
LET records = COLLECT { MATCH (n:Record {space: $space}) WHERE n.id IS NOT NULL RETURN n }
LET nodes = records + COLLECT {
  UNWIND records AS r
  MATCH (r)--(n:!Record) RETURN n
  UNION
  MATCH (n:Conversation {space: $space}) WHERE n.print IS NOT NULL RETURN n
}
LET edges = COLLECT {
  UNWIND nodes AS start
  MATCH (start)-[e]->(end)
  RETURN [coll.indexOf(nodes, start), coll.indexOf(nodes, end), type(e), properties(e)]
}
UNWIND $copies AS given
CREATE (named:Space) SET named = space {.*, id: given.id, print: given.print, uid: given.uid}
CALL (space, nodes, given) {
  UNWIND nodes AS n
  CREATE (copy:$(labels(n)))
  SET copy = n {.*, space: given.id, embedding: null, token: replace(n.token, space.uid, given.uid)}
  CALL (n, copy) {
    FILTER n.embedding IS NOT NULL
    CALL db.create.setNodeVectorProperty(copy, 'embedding', [x IN n.embedding | x + (rand() - 0.5) / 20])
  }
  RETURN collect(copy) AS made
}
CALL (edges, made) {
  UNWIND edges AS edge
  LET start = made[edge[0]], end = made[edge[1]]
  CREATE (start)-[e:$(edge[2])]->(end) SET e = edge[3]
}
RETURN sum(size(records))
