// The sentence $id and up to $reach on either side, from its own message and the two beside it, in
// the order said. What an edit replaced is left out.
MATCH (said:Record {space: $space, id: $id})
LET sides = [turn IN [said.turn - 1, said.turn, said.turn + 1] | COLLECT {
  MATCH (m:Message {space: $space, conversation_id: said.conversation_id, position: turn})
  MATCH (m)-[:HAD_MEMBER]->(r)
  WHERE r = said OR r.reason IS NULL OR r.reason <> 'edited'
  RETURN r.id ORDER BY r.position, r.id
}]
LET ids = sides[0] + sides[1] + sides[2]
LET at = coll.indexOf(ids, $id)
UNWIND ids[CASE WHEN at > $reach THEN at - $reach ELSE 0 END..at + $reach + 1] AS id
RETURN id
