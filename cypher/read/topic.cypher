// The topic whose name in lower case is $topic, and the records that mention it.
MATCH (topic:Topic {space: $space, folded: $topic})
RETURN topic.name AS name, COLLECT { MATCH (topic)<-[:MENTIONS]-(r) RETURN r.id } AS ids
