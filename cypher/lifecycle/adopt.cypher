// Give a space its name back. The ledger does not know it, and left its tombstones under $unnamed.
MATCH (space:Space {print: $print})
SET space.id = $space
REMOVE space.unnamed
WITH space
CALL () {
  MATCH (n:Record {space: $unnamed}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Message {space: $unnamed}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Activity {space: $unnamed}) WHERE n.id IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Conversation {space: $unnamed}) WHERE n.print IS NOT NULL RETURN n
  UNION ALL
  MATCH (n:Agent {space: $unnamed}) WHERE n.print IS NOT NULL RETURN n
}
SET n.space = $space
