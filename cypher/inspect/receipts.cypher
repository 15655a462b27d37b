// The newest $limit forgettings and erasures of the space $uid, before number $before.
UNWIND ['forget', 'erase'] AS kind
CALL (kind) {
  MATCH (audit:Audit {space_uid: $uid, kind: kind}) WHERE audit.sequence < $before
  RETURN audit ORDER BY audit.space_uid DESC, audit.kind DESC, audit.sequence DESC LIMIT $limit
}
RETURN audit.id AS id, kind, toString(audit.at) AS at, audit.count AS count,
       audit.sequence AS sequence
ORDER BY sequence DESC LIMIT $limit
