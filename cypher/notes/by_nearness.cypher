// Every active record that has a vector, nearest to $vector first.
MATCH (r:Record {space: $space})
WHERE r.id IS NOT NULL AND r.state = 'active' AND r.embedding IS NOT NULL
RETURN r.id AS id, 2 * vector.similarity.cosine(r.embedding, $vector) - 1 AS cosine
ORDER BY cosine DESC, id
