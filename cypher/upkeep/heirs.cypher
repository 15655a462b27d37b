// The twins that recall finds only by way of a record in $ids, which are about to lose their
// content. They are twins no longer. Returns those that stay, each with that record's id.
UNWIND $ids AS id
MATCH (holder:Record {space: $space, id: id}) WHERE holder.twin IS NULL
MATCH (holder) (
  (input)<-[:WAS_DERIVED_FROM]-(copy) WHERE copy.twin AND (input:Tombstone OR input.id IN $ids)
){1,4} (heir)
WITH collect([heir, id]) AS found
UNWIND found AS pair
WITH pair[0] AS heir, pair[1] AS holder
REMOVE heir.twin
WITH heir, holder WHERE NOT (heir:Tombstone OR heir.id IN $ids)
RETURN heir.id AS id, holder
