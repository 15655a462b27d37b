// What a conversation already holds of a batch: the messages with one of its $prints or
// $external_prints; and the space's tombstones with one of its $text_prints.
OPTIONAL MATCH (c:Conversation {space: $space, print: $conversation})
RETURN c.id AS id, coalesce(c.length, 0) AS length,
  COLLECT {
    UNWIND $prints AS print
    MATCH (m:Message {space: $space, conversation_id: c.id, print: print})
    RETURN [print, m.position, m.id, CASE WHEN m.dated THEN m.said_at.epochMillis END]
    ORDER BY m.position
  } AS alike,
  COLLECT {
    UNWIND $external_prints AS print
    MATCH (m:Message {space: $space, conversation_id: c.id, external_print: print})
    RETURN [print, m.id]
  } AS named,
  COLLECT {
    UNWIND $text_prints AS print
    MATCH (t:Tombstone {space: $space, text_print: print}) WHERE t.reason = 'forgotten'
    RETURN t {
      .text_print, .dated, memory: t:Memory, said: t.said_at.epochMillis,
      restated: EXISTS { (:Memory {space: $space, text_print: print, state: 'active'}) }
    }
  } AS tombstones
