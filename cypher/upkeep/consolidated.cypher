// A conversation is consolidated from $start up to $end, and is next $due then. Its sentences age
// from now.
MATCH (c:Conversation {space: $space, print: $conversation})
SET c.summarised = $end, c.due = $due
WITH c
MATCH (m:Message {space: $space, conversation_id: c.id}) WHERE $start <= m.position < $end
MATCH (m)-[:HAD_MEMBER]->(r) WHERE r.state <> 'deleted'
SET r.since = $now, r.due = $now
