// For each of the $messages of an export: its conversation here, and the message that holds its
// position in that conversation.
UNWIND $messages AS given
OPTIONAL MATCH (c:Conversation {space: $space, print: given.conversation_print})
OPTIONAL MATCH (m:Message {space: $space, conversation_id: c.id, position: given.position})
RETURN given.id AS id, c.id AS conversation_id, coalesce(c.length, 0) AS length,
       m.id AS holder, m.print AS print,
       COLLECT { MATCH (m)-[:HAD_MEMBER]->(r) RETURN [r.position, r.text_print, r.id] } AS sentences
