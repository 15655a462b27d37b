// The archive holds nothing of what was removed up to the audit entry $sequence.
MATCH (space:Space {print: $print})
SET space.lock = true  // before the number is read
REMOVE space.lock, space.untidy
WITH space, space.purged AS before WHERE before < $sequence
SET space.purged = $sequence
WITH space, before
UNWIND ['forget', 'erase'] AS kind
MATCH (audit:Audit {space_uid: space.uid, kind: kind}) WHERE before < audit.sequence <= $sequence
SET audit.purged_at = datetime($now)
