// For each record in $ids: the activities that made, used and deleted it, the collections that
// hold it, and its edges to other records besides its inputs.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
RETURN id, COLLECT {
  MATCH (r)-[e:WAS_GENERATED_BY|USED|WAS_INVALIDATED_BY]-(activity:Activity)
  RETURN {edge: type(e), id: activity.id, kind: activity.kind, at: toString(activity.at)}
  ORDER BY activity.id, type(e)
} AS activities, COLLECT {
  MATCH (r)<-[:HAD_MEMBER]-(holder)
  RETURN holder {
    .id, .name, .role, replied_at: head([(holder)-[:WAS_GENERATED_BY]->(reply) | toString(reply.at)]),
    conversation: head([(holder)<-[:HAD_MEMBER]-(c) | c {.id, .name}])
  }
} AS holders, COLLECT {
  MATCH (r)-[e:SUPERSEDES|CONTRADICTS|RESTATES]->(other)
  RETURN [type(e), other.id] ORDER BY other.id, type(e)
} AS links
