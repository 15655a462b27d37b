// The space's folder in the archive, if that may hold something which has been removed since.
MATCH (store:Rescind {name: 'store'}), (space:Space {print: $print}) WHERE space.archive IS NOT NULL
FILTER space.untidy OR EXISTS {
  UNWIND ['forget', 'erase'] AS kind
  MATCH (audit:Audit {space_uid: space.uid, kind: kind}) WHERE audit.sequence > space.purged
}
RETURN space.archive AS url, store.sequence AS sequence
