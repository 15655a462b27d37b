// The memories that make the same claim as one in $ids, of the same subject; those among them.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
CALL (r) {
  MATCH (same:Memory {space: $space, text_print: r.text_print})
  WHERE same.subject_print = r.subject_print
  RETURN same
  UNION
  MATCH (same:Memory {space: $space, key_print: r.key_print}) WHERE same.value_print = r.value_print
  RETURN same
}
FILTER coalesce(same.was, same.state) <> 'deleted'
  // A claim that upkeep copied into a summary only follows its input.
  AND (same = r OR same.twin IS NULL OR same.extracted)
RETURN DISTINCT same.id AS id
