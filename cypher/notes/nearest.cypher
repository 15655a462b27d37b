// About $limit of the active records that are nearest to $vector, by the index, nearest first.
MATCH (r:Record) SEARCH r IN (
  VECTOR INDEX rescind_meaning FOR $vector WHERE r.space = $space AND r.state = 'active' LIMIT $limit
)
RETURN r.id AS id, 2 * vector.similarity.cosine(r.embedding, $vector) - 1 AS cosine
ORDER BY cosine DESC, id
