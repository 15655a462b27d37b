// For each record in $ids, its RESTATES and SUPERSEDES edges to records with a smaller id.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[e:RESTATES|SUPERSEDES]-(other) WHERE other.id < id
WITH id, e ORDER BY other.id, type(e), startNode(e).id
RETURN id, collect(e {.*, start: startNode(e).id, type: type(e), end: endNode(e).id}) AS edges
