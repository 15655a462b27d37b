// Give each record in $rows its words, and its vector or that of the record which it is like.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})
OPTIONAL MATCH (like:Record {space: $space, id: row.like})
LET vector = coalesce(row.vector, like.embedding)
SET r += row.words, r.unembedded = like.unembedded, r.due = $now
REMOVE r.vector_for, r.next_embedding
WITH r, vector WHERE vector IS NOT NULL
CALL db.create.setNodeVectorProperty(r, 'embedding', vector)
