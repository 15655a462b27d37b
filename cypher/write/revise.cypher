// Set $properties (a mark, a hold or a pin) on the records $ids. A tombstone can only be undone.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id})
WHERE coalesce(r.was, r.state) <> 'deleted' OR $properties.mark[0] = 'undone'
SET r += $properties
WITH r WHERE r.state <> 'deleted'
SET r.due = $now
