// The ids of the record $id, of all that it supersedes or is superseded by, and of the other
// statements of its key; oldest first.
MATCH (r:Record {space: $space, id: $id})
CALL (r) {
  MATCH (r)-[:SUPERSEDES*0..]-(version) WITH DISTINCT version RETURN version
  UNION
  MATCH (version:Memory {space: $space, key_print: r.key_print}) RETURN version
}
RETURN version.id AS id ORDER BY version.place, id
