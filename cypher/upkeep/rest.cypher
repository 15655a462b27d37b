// Note when the space is next due: for a record, for a conversation, or at one of the $times.
MATCH (space:Space {print: $print})
LET records = COLLECT {
  MATCH (r:Record {space: $space}) WHERE r.due IS NOT NULL
  RETURN r.due ORDER BY r.space, r.due LIMIT 1
}, conversations = COLLECT {
  MATCH (c:Conversation {space: $space}) WHERE c.due IS NOT NULL
  RETURN c.due ORDER BY c.space, c.due LIMIT 1
}
SET space.due = head(COLLECT { UNWIND records + conversations + $times AS due RETURN min(due) })
RETURN space.due AS due
