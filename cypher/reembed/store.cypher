// Keep the new vectors in $rows beside the old ones, where the record has not lost its own since,
// and while $run is still the store's aim.
MATCH (:Rescind {name: 'store', next_run: $run})
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id}) WHERE r.embedding IS NOT NULL
SET r.vector_for = $run
WITH r, row
CALL db.create.setNodeVectorProperty(r, 'next_embedding', row.vector)
