// Recall's second statement: the memories $ids with their rivals, and the sentences of the
// $excerpts. Everything is checked again, because a forgetting may have come in between.
LET from = datetime($from), until = datetime($until), fresh = datetime($fresh)
CALL () {
  UNWIND $ids AS id
  MATCH (winner:Record {space: $space, id: id})
  UNWIND [winner] + COLLECT {
    MATCH (rival:Memory {space: $space, key_print: winner.key_print})
    WHERE rival.value_print <> winner.value_print
      AND rival.valid_from < winner.until AND winner.valid_from < rival.until
    RETURN rival
  } AS r
  RETURN DISTINCT r, r.metadata AS metadata
  UNION ALL
  UNWIND $excerpts AS excerpt
  MATCH (message:Message {space: $space, conversation_id: excerpt[0], position: excerpt[1]})
  MATCH (message)-[member:HAD_MEMBER WHERE member.position IN excerpt[2]]->(r)
  RETURN r, message.metadata AS metadata
}
FILTER r.state IN $states AND r.valid_from <= from AND r.until > until AND r.fresh_until > fresh
  AND ($scopes IS NULL OR r.scope IN $scopes)
MATCH (r)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN collect([
  r.id, r.text, r.origin, agent.name, toString(r.said_at), toString(r.valid_to), r.scope,
  r.pinned IS NOT NULL AND r.state = 'active', CASE WHEN $metadata THEN metadata END,
  CASE WHEN r:Memory THEN r {
    .subject, .category, .key, .is_instruction, .text_print, .subject_print, .key_print, .value_print,
    from: r.valid_from.epochMillis, until: r.until.epochMillis,
    verify_first: r.verify_after <= datetime($now)
  } END,
  r.message_id, r.conversation_id, r.turn, r.position,
  r:Source AND EXISTS { (r)-[:RESTATES]->(claim) WHERE claim.fresh_until <= fresh }
    AND NOT EXISTS { (r)-[:RESTATES]->(claim {state: 'active'}) WHERE claim.fresh_until > fresh }
]) AS records
