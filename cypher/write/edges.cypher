// Join records by the $edges, keeping what an edge that is already there says.
UNWIND $edges AS edge
MATCH (start:Record {space: $space, id: edge.start}), (end:Record {space: $space, id: edge.end})
MERGE (start)-[e:$(edge.type)]->(end)
SET e += edge.properties
