// The records that are held back or superseded.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.state IN ['needs_review', 'superseded']
RETURN r.id AS id
