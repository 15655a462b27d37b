// Give new fingerprints: to $records and $messages by id, and in $names from the old to the new.
CALL () {
  UNWIND $records AS row
  MATCH (r:Record {space: $space, id: row.id})
  SET r += row
}
CALL () {
  UNWIND $messages AS row
  MATCH (m:Message {space: $space, id: row.id})
  SET m += row
}
UNWIND $names AS name
CALL (name) { MATCH (n:Agent {space: $space, print: name[0]}) SET n.print = name[1] }
CALL (name) { MATCH (n:Conversation {space: $space, print: name[0]}) SET n.print = name[1] }
CALL (name) { MATCH (n:Summary {space: $space, print: name[0]}) SET n.print = name[1] }
