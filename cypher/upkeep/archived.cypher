// The ids of the space's archived records.
MATCH (r:Tombstone {space: $space}) WHERE r.text_print IS NOT NULL AND r.reason = 'archived'
RETURN r.id AS id ORDER BY id
