// The newest $limit records before the id $before that are held for one of the $reasons. A memory
// that only follows the sentence it was extracted from is left out.
UNWIND $reasons AS reason
CALL (reason) {
  MATCH (r:Record {space: $space, reason: reason}) WHERE r.id < $before
  WITH r ORDER BY r.space DESC, r.reason DESC, r.id DESC
  FILTER NOT (reason = 'input_changed' AND r.extracted IS NOT NULL)
  RETURN r.id AS id LIMIT $limit
}
RETURN id ORDER BY id DESC LIMIT $limit
