// Take the content from the records $ids, for the $reason 'pruned' or 'archived'. Unlike what is
// forgotten, each goes on having a state, in `was`, which its dependants follow.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE r.state <> 'deleted'
WITH r, r.shelved IS NOT NULL AND $reason = 'pruned' AS copied,
     r:Memory AND r.key_print IS NOT NULL AND EXISTS { (r)-[:CONTRADICTS]-() } AS disputed
// Only what is listed here survives, so that a new property cannot be overlooked.
SET r = r {
  .id, .space, .origin, .authority, .said_at, .recorded_at, .valid_from, .valid_to, .expires_at,
  .fresh_until, .dated, .extracted, .twin, .place, .mark, .hold, .change, .stale, .revised,
  .message_id, .conversation_id, .turn, .position, .text_print, .subject_print, .key_print,
  .value_print, was: r.state,
  state: 'deleted', reason: $reason, deleted_at: datetime($now), until: datetime($never)
}, r:Tombstone
REMOVE r:NeedsReview:Superseded
WITH collect(copied) AS copies, collect(CASE WHEN disputed THEN r.key_print END) AS keys
MATCH (space:Space {print: $print})
SET space.untidy = CASE WHEN true IN copies THEN true ELSE space.untidy END
RETURN keys
