// For the records $ids: the change that counts so far, and all that bear on each now.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE coalesce(r.was, r.state) <> 'deleted'
RETURN id, r.change AS change, [r.mark, r.hold] + COLLECT {
  MATCH (r)<-[e:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone'
  UNWIND [e.keyed, e.explicit] AS change
  RETURN change
} AS changes
