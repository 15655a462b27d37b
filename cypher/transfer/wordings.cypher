// The present wording of those messages in $ids that have lost no sentence.
UNWIND $ids AS id
MATCH (m:Message {space: $space, id: id})
WHERE NOT EXISTS { (m)-[:HAD_MEMBER]->(:Tombstone) }
MATCH (m)-[:HAD_MEMBER]->(r)-[:WAS_ATTRIBUTED_TO]->(agent) WHERE coalesce(r.reason, '') <> 'edited'
WITH m, r, agent ORDER BY r.position
RETURN m.id AS id, m.role AS role, collect(agent.name) AS names, collect(r.text) AS sentences
