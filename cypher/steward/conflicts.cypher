// Which conflicts are open?
// Pairs of served memories that give one key different values. `confirm` settles one.
MATCH (newer:Record {space: $space})-[:CONTRADICTS]->(older) WHERE newer.id IS NOT NULL
  AND all(r IN [newer, older] WHERE r.state = 'active' AND r.fresh_until > datetime($now))
RETURN newer.key AS key, newer.subject AS subject,
       older.id AS id, older.origin AS origin, older.text AS text,
       newer.id AS other_id, newer.origin AS other_origin, newer.text AS other_text
ORDER BY id, other_id LIMIT $limit
