// Every statement of each key in $keys, tombstones too, with what displaces it and contradicts it.
UNWIND $keys AS key
MATCH (m:Memory {space: $space, key_print: key})
RETURN key, m {
  .id, .place, .authority, value: m.value_print, expiring: m.expires_at IS NOT NULL,
  deleted: coalesce(m.was, m.state) = 'deleted', undone: coalesce(m.mark[0] = 'undone', false),
  // What was pruned still supersedes, but has nothing to say in a conflict.
  ended: m.was IS NOT NULL OR coalesce(m.mark[0] = 'ended', false) OR EXISTS {
    (m)<-[e:SUPERSEDES]-(next) WHERE e.explicit[0] = 'updated' AND coalesce(next.mark[0], '') <> 'undone'
  },
  corrected: head(COLLECT {
    MATCH (m)<-[e:SUPERSEDES]-(next)
    WHERE e.explicit[0] = 'corrected' AND coalesce(next.mark[0], '') <> 'undone'
    RETURN e.explicit[2]
  })
} AS statement,
head(COLLECT { MATCH (m)<-[e:SUPERSEDES]-(next) WHERE e.keyed IS NOT NULL RETURN [next.id, e.keyed] })
  AS displaced,
COLLECT { MATCH (m)-[:CONTRADICTS]->(other) RETURN other.id } AS contradicts
