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
// A map projection reads a node's properties in one pass. Each `r.name` would take another.
LET own = r {
  .id, .text, .origin, .said_at, .valid_from, .valid_to, .until, .fresh_until, .state, .scope, .pinned,
  .extracted, .message_id, .conversation_id, .turn, .position, .subject, .category, .key,
  .is_instruction, .verify_after, .text_print, .subject_print, .key_print, .value_print
}
FILTER own.state IN $states AND own.valid_from <= from AND own.until > until AND own.fresh_until > fresh
  AND ($scopes IS NULL OR own.scope IN $scopes)
LET said = CASE WHEN own.extracted THEN head([(r)-[:WAS_DERIVED_FROM]->(s) | s]) ELSE r END
LET place = CASE WHEN own.extracted THEN said {.message_id, .conversation_id, .turn, .position} ELSE own END
MATCH (said)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN collect([
  own.id, own.text, own.origin, CASE WHEN said:Source THEN agent.name END, toString(own.said_at),
  toString(own.valid_to), own.scope, own.pinned IS NOT NULL AND own.state = 'active',
  CASE WHEN $metadata THEN coalesce(r.metadata, [(r)<-[:HAD_MEMBER]-(m:Message) | m.metadata][0]) END,
  CASE WHEN r:Memory THEN [
    own.subject, own.category, own.key, own.is_instruction IS NOT NULL,
    coalesce(own.verify_after <= datetime($now), false), own.text_print + own.subject_print,
    own.key_print, own.value_print, own.valid_from.epochMillis, own.until.epochMillis
  ] END,
  place.message_id, place.conversation_id, place.turn, place.position,
  r:Source AND EXISTS { (r)-[:RESTATES]->(claim) WHERE claim.fresh_until <= fresh }
    AND NOT EXISTS { (r)-[:RESTATES]->(claim {state: 'active'}) WHERE claim.fresh_until > fresh }
]) AS records
