// The ids of the messages that have no sentences, because all were kept out.
MATCH (m:Message {space: $space}) WHERE m.id IS NOT NULL AND NOT EXISTS { (m)-[:HAD_MEMBER]->() }
RETURN m.id AS id ORDER BY id
