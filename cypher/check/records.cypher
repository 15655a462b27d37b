// The first $limit records after $after, each with the invariants that it breaks. Whether one
// without a vector is filler, and what its key's timeline says, is for the caller to find out.
MATCH (r:Record {space: $space}) WHERE r.id > $after
WITH r ORDER BY r.space, r.id LIMIT $limit
LET live = coalesce(r.state, '') <> 'deleted', active = r.state = 'active'
LET indexed = live AND coalesce(r.twin, r.unembedded) IS NULL
LET inputs = [(r)-[:WAS_DERIVED_FROM]->(input) | input]
// True where all is well. A missing property gives null, which fails too.
LET holds = {
  complete: (r:Source XOR r:Memory) AND r.state IN $states AND $origins[r.authority] = r.origin
    AND (r.reason IS NULL) = active AND r:Tombstone <> live
    AND r:NeedsReview = (r.state = 'needs_review') AND r:Superseded = (r.state = 'superseded')
    AND all(name IN ['said_at', 'recorded_at', 'valid_from', 'until', 'place', 'text_print']
            WHERE r[name] IS NOT NULL)
    AND (NOT live OR all(name IN ['text', 'scope', 'fresh_until'] WHERE r[name] IS NOT NULL)),
  attributed: COUNT { (r)-[:WAS_GENERATED_BY]->(:Activity) } = 1
    AND COUNT { (r)-[:WAS_ATTRIBUTED_TO]->(:Agent) } = 1
    AND (NOT r:Source OR [(r)<-[:HAD_MEMBER]-(m:Message) | m.id] = [r.message_id]),
  has_inputs: size(inputs) > 0 OR NOT live OR NOT EXISTS {
    (r)-[:WAS_GENERATED_BY]->(activity) WHERE activity.kind IN ['derive', 'summarise', 'extract']
  },
  one_space: NOT EXISTS { (r)--(other:!Audit) WHERE coalesce(other.space <> $space, true) },
  // Every cycle has an edge that goes against the order of ids.
  acyclic: NOT r IN COLLECT {
    UNWIND [input IN inputs WHERE input.id >= r.id] AS later
    MATCH (later)-[:WAS_DERIVED_FROM*0..]->(reached) WITH DISTINCT reached RETURN reached
  },
  bounded: NOT live OR (
    (r.is_instruction IS NULL OR r.origin = 'stated')
    AND all(input IN inputs WHERE r.authority <= input.authority
      AND (r.extracted IS NOT NULL OR r.origin IN ['inferred', 'assistant'])
      AND (input.expires_at IS NULL OR r.fresh_until <= input.expires_at))
  ),
  emptied: live OR (none(name IN keys(r) WHERE name IN $content)
    AND (r.reason = 'archived' OR NOT EXISTS { (r)-[:MENTIONS]->() })),
  audited: CASE WHEN EXISTS { (r)-[:WAS_INVALIDATED_BY]->(:Audit) } THEN NOT live
                ELSE coalesce(r.reason, '') <> 'forgotten' END,
  // An extracted memory outlasts a sentence that went only as the carrier of another. What derives
  // from a pruned or archived record goes by the state that it would have had, in `was`.
  deletion_carried: NOT live OR (
    all(input IN inputs
        WHERE coalesce(input.was, input.state) <> 'deleted' OR (r.extracted AND r.twin IS NULL))
    AND NOT EXISTS { (r)-[:RESTATES {echo: true}]->({reason: 'forgotten'}) }
  ),
  hold_carried: NOT active OR none(
    input IN inputs WHERE coalesce(input.was, input.state) IN ['needs_review', 'superseded']
      AND (r.extracted IS NULL OR input.change IS NOT NULL)
  ),
  settled: CASE
    WHEN active THEN coalesce(r.change, r.mark, r.hold, r.stale) IS NULL AND r.until = datetime($end)
      AND NOT EXISTS { (r)<-[:SUPERSEDES]-(next) WHERE coalesce(next.mark[0], '') <> 'undone' }
    ELSE r.until < datetime($end)
      AND (NOT live OR coalesce(r.change, r.stale) IS NOT NULL OR EXISTS { (r)-[:RESTATES]->() })
  END,
  findable: NOT indexed OR (r:Source AND r.embedding IS NULL)
    OR (size(r.embedding) = $dimensions AND r.terms IS NOT NULL AND $token IN split(r.token, ' '))
}
RETURN r.id AS cursor, r.id AS id, [name IN keys(holds) WHERE NOT coalesce(holds[name], false)] AS broken,
       CASE WHEN indexed AND r:Source AND r.embedding IS NULL THEN r.text END AS unembedded,
       CASE WHEN active THEN r.key_print END AS key
