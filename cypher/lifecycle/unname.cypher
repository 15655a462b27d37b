// Remove the caller's id of the messages, the subject of the extracted memories, and the name of
// the conversations, summaries and agents, whose id or fingerprint is in $names.
UNWIND $names AS name
CALL (name) { MATCH (n:Record {space: $space, id: name}) REMOVE n.subject }
CALL (name) { MATCH (n:Message {space: $space, id: name}) REMOVE n.external_id }
CALL (name) { MATCH (n:Conversation {space: $space, print: name}) REMOVE n.name }
CALL (name) { MATCH (n:Summary {space: $space, print: name}) REMOVE n.name }
CALL (name) { MATCH (n:Agent {space: $space, print: name}) REMOVE n.name, n.handle }
