// Which conflicts are open?
// Pairs of served memories that give one key different values. `confirm` settles one.
MATCH (space:Space {id: $space})
MATCH (newer)-[e:CONTRADICTS {space_uid: space.uid}]->(older) USING INDEX SEEK e:CONTRADICTS(space_uid)
FILTER all(r IN [newer, older] WHERE r.state = 'active' AND r.fresh_until > datetime($now))
RETURN newer.key AS key, newer.subject AS subject,
       older.id AS id, older.origin AS origin, older.text AS text,
       newer.id AS other_id, newer.origin AS other_origin, newer.text AS other_text
ORDER BY id, other_id LIMIT $limit
