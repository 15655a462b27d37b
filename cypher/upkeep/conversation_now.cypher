// How far the conversation with this fingerprint is consolidated, and how long it is.
MATCH (c:Conversation {space: $space, print: $conversation})
RETURN coalesce(c.summarised, 0) AS start, c.length AS length, c.name AS name
