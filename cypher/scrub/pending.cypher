// The last audit entry that a scrub would cover now, and how many removals wait for that.
// An erasure that is not finished has left nodes, which a scrub would copy.
MATCH (store:Rescind {name: 'store'})
LET unfinished = head(COLLECT {
  MATCH (space:Space) WHERE space.erasing IS NOT NULL
  MATCH (audit:Audit {id: space.erasing})
  RETURN min(audit.sequence)
})
LET covered = coalesce(unfinished - 1, store.sequence)
RETURN covered, COUNT {
  MATCH (audit:Audit) WHERE store.scrubbed < audit.sequence <= covered
    AND audit.kind IN ['forget', 'erase']
} AS removals
