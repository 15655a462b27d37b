// The records $ids, whole, in that order. `statements` counts a memory's live, independent ones.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
MATCH (activity)<-[:WAS_GENERATED_BY]-(r)-[:WAS_ATTRIBUTED_TO]->(agent)
WITH r, activity, agent, r.state <> 'deleted' AS kept
OPTIONAL MATCH (r)<-[:HAD_MEMBER]-(message:Message)<-[:HAD_MEMBER]-(conversation) WHERE kept
RETURN r {
  .id, .text, .state, .reason, .origin, .category, .is_instruction, .subject, .key, .value,
  .confidence, .importance, .pinned, .masked, .place, .dated, .mark, .hold, .change, .stale,
  .revised, .text_print, .subject_print, .key_print, .value_print, .message_id, .conversation_id,
  .turn, .position, .extracted, .twin, .was, unextracted: message.unextracted,
  kind: CASE WHEN r:Memory THEN 'memory' ELSE 'source' END, scope: nullIf(r.scope, ''),
  said_at: toString(r.said_at), recorded_at: toString(r.recorded_at),
  valid_from: toString(r.valid_from), valid_to: toString(r.valid_to), until: toString(r.until),
  expires_at: toString(r.expires_at), verify_after: toString(r.verify_after),
  deleted_at: toString(r.deleted_at), metadata: coalesce(r.metadata, message.metadata),
  by: CASE WHEN kept OR r.was IS NOT NULL THEN agent.name END, agent_print: agent.print,
  activity: activity.id, activity_kind: activity.kind, conversation: conversation.name,
  inputs: COLLECT { MATCH (r)-[:WAS_DERIVED_FROM]->(input) RETURN input.id ORDER BY input.id },
  statements: CASE WHEN kept AND r:Memory THEN COUNT {
    CALL (r) {
      MATCH (same:Memory {space: $space, text_print: r.text_print})
      WHERE same.subject_print = r.subject_print
      RETURN same
      UNION
      MATCH (same:Memory {space: $space, key_print: r.key_print})
      WHERE same.value_print = r.value_print
      RETURN same
    }
    FILTER same.state = 'active' AND same.fresh_until > datetime($now)
      AND same.origin IN ['stated', 'observed']
    RETURN same LIMIT 8
  } END
} AS record
