// Create or revise the $messages, and their conversations. A reply names what it recalled.
CALL () {
  MATCH (space:Space {print: $print}) WHERE space.id IS NULL AND space.unnamed IS NULL
  SET space.id = $space
}
CALL () {
  UNWIND $conversations AS given
  MERGE (conversation:Conversation {space: $space, print: given.print})
  ON CREATE SET conversation.id = given.id, conversation.length = 0
  SET conversation.name = coalesce(given.name, conversation.name),
      conversation.due = CASE WHEN conversation.due < $now THEN conversation.due ELSE $now END,
      conversation.length = CASE WHEN given.length > conversation.length
                                 THEN given.length ELSE conversation.length END
}
UNWIND $messages AS row
MATCH (conversation:Conversation {space: $space, print: row.conversation_print})
MERGE (message:Message {space: $space, id: row.id})
SET message += row {
  .conversation_id, .position, .role, .dated, .prints, .external_id, .external_print, .metadata,
  .unextracted, print: row.prints[-1], said_at: datetime(row.said_at)
}
MERGE (conversation)-[:HAD_MEMBER {position: row.position}]->(message)
WITH message, row WHERE size(row.recalled) > 0
MERGE (reply:Activity {space: $space, id: message.id})
ON CREATE SET reply.kind = 'reply', reply.at = message.said_at
MERGE (message)-[:WAS_GENERATED_BY]->(reply)
WITH reply, row
UNWIND row.recalled AS id
MATCH (recalled:Record {space: $space, id: id})
MERGE (reply)-[:USED]->(recalled)
