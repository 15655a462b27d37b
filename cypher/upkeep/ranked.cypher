// The $limit memories that are most fit for the profile, best first.
MATCH (m:Memory {space: $space}) WHERE m.rank IS NOT NULL
RETURN m.id AS id ORDER BY m.space DESC, m.rank DESC LIMIT $limit
