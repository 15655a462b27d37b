// The records that match the Lucene query $words and pass the filters, best first. A memory that is
// the whole of its sentence is not indexed, and takes that sentence's place.
CALL db.index.fulltext.queryNodes('rescind_words', $words) YIELD node
FILTER node.space = $space
LET r = coalesce(head([(node)<-[:WAS_DERIVED_FROM]-(m {twin: true, state: node.state}) | m]), node)
FILTER r.state IN $states AND r.origin IN $origins AND ($category IS NULL OR r.category = $category)
RETURN DISTINCT r.id AS id SKIP $skip LIMIT $limit
