// The scope and metadata of every record that is not a tombstone.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.state <> 'deleted'
RETURN r.id AS id, r.scope AS scope, r.fresh_until <= datetime($now) AS expired,
       coalesce(r.metadata, [(r)<-[:HAD_MEMBER]-(message:Message) | message.metadata][0]) AS metadata
