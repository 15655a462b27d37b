// The records that match the Lucene query $words.
CALL db.index.fulltext.queryNodes('rescind_words', $words) YIELD node
FILTER node.space = $space AND node.text IS NOT NULL
RETURN node.id AS id, node.text AS text
