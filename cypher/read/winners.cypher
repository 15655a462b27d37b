// Recall's second statement: the memories $ids, and the sentences of the $excerpts with what was
// extracted from them; and the rivals of all those memories. Everything is checked again, because
// a forgetting may have come in between.
LET from = datetime($from), until = datetime($until), fresh = datetime($fresh)
CALL () {
  UNWIND $ids AS id
  MATCH (found:Record {space: $space, id: id})
  RETURN found
  UNION ALL
  UNWIND $excerpts AS excerpt
  MATCH (message:Message {space: $space, conversation_id: excerpt[0], position: excerpt[1]})
  MATCH (message)-[member:HAD_MEMBER WHERE member.position IN excerpt[3]]->(sentence)
  // Beside the best sentence, only a memory that may need a label of its own is served.
  UNWIND [sentence] + [
    (sentence)<-[:WAS_DERIVED_FROM]-(m) WHERE m.extracted AND (
      member.position = excerpt[2] OR sentence.was IS NOT NULL  // or whose sentence was pruned
      OR coalesce(m.key, m.is_instruction, m.verify_after) IS NOT NULL
    ) | m
  ] AS found
  RETURN found
}
UNWIND [found] + CASE WHEN found:Memory AND found.key IS NOT NULL THEN COLLECT {
  MATCH (rival:Memory {space: $space, key_print: found.key_print})
  WHERE rival.value_print <> found.value_print
    AND rival.valid_from < found.until AND found.valid_from < rival.until
  RETURN rival
} ELSE [] END AS r
WITH DISTINCT r, from, until, fresh
FILTER r.state IN $states AND r.valid_from <= from AND r.until > until AND r.fresh_until > fresh
  AND ($scopes IS NULL OR r.scope IN $scopes)
LET said = CASE WHEN r:Memory AND r.extracted THEN head([(r)-[:WAS_DERIVED_FROM]->(s) | s]) ELSE r END
MATCH (said)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN collect([
  r.id, r.text, r.origin, CASE WHEN said:Source THEN agent.name END, toString(r.said_at),
  toString(r.valid_to), r.scope, r.pinned IS NOT NULL AND r.state = 'active',
  CASE WHEN $metadata THEN coalesce(r.metadata, [(r)<-[:HAD_MEMBER]-(m:Message) | m.metadata][0]) END,
  CASE WHEN r:Memory THEN [
    r.subject, r.category, r.key, r.is_instruction IS NOT NULL,
    coalesce(r.verify_after <= datetime($now), false), r.text_print + r.subject_print,
    r.key_print, r.value_print, r.valid_from.epochMillis, r.until.epochMillis
  ] END,
  said.message_id, said.conversation_id, said.turn, said.position,
  r:Source AND EXISTS { (r)-[:RESTATES]->(claim) WHERE claim.fresh_until <= fresh }
    AND NOT EXISTS { (r)-[:RESTATES]->(claim {state: 'active'}) WHERE claim.fresh_until > fresh }
]) AS records
