// What upkeep needs to know of the live records among $ids. A record is `spared` by retention
// while a request holds it, while it is in the $profile, and until it is extracted and consolidated.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})-[:WAS_GENERATED_BY]->(activity) WHERE r.state <> 'deleted'
OPTIONAL MATCH (r:Source)<-[:HAD_MEMBER]-(message)<-[:HAD_MEMBER]-(conversation)
RETURN r {
  .id, .state, .category, .importance, .origin, .place, .subject_print, .scope, .rank,
  kind: CASE WHEN r:Source THEN 'original' WHEN activity.kind = 'summarise' THEN 'summary'
             ELSE 'memory' END,
  pinned: r.pinned IS NOT NULL, instruction: r.is_instruction IS NOT NULL,
  expires_at: toString(r.expires_at),
  since: CASE WHEN r.state = coalesce(r.seen, 'active') THEN coalesce(r.since, toString(r.recorded_at))
              ELSE $now END,
  event: CASE WHEN r:Memory AND r.category = 'event' AND r.episode IS NULL THEN r.text END,
  spared: coalesce(r.hold[0] = 'requested', false) OR message.unextracted IS NOT NULL
    OR (r:Source AND r.turn >= coalesce(conversation.summarised, 0))
    OR (r:Memory AND EXISTS { (r)<-[:HAD_MEMBER]-(:Summary {print: $profile}) }),
  unextracted: message.unextracted IS NOT NULL,
  servable: r.until > datetime($never), unembedded: r.unembedded IS NOT NULL,
  // A hold is soon lifted, and so is what it did to a dependant.
  spare_vector: r.state = 'superseded' AND r.until = datetime($never) AND r.stale IS NULL
    AND r.embedding IS NOT NULL
} AS record
