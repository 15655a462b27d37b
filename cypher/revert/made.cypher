// The memories of the agent with the fingerprint $agent that have not been undone. Tombstones are
// among them, because they still hold back what they displaced.
MATCH (:Agent {space: $space, print: $agent})<-[:WAS_ATTRIBUTED_TO]-(r:Memory)
WHERE coalesce(r.mark[0], '') <> 'undone'
RETURN r.id AS id, r:Tombstone AS deleted ORDER BY id
