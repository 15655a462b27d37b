// Those of the records $ids that have a vector, and not yet one of the run $run.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
WHERE r.embedding IS NOT NULL AND coalesce(r.vector_for, '') <> $run
RETURN id, r.text AS text
