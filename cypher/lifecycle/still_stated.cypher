// The active memories that make the claim of one of the tombstones $ids.
UNWIND $ids AS id
MATCH (gone:Record {space: $space, id: id})
WITH DISTINCT gone.text_print AS print
MATCH (same:Memory {space: $space, text_print: print}) WHERE same.state = 'active'
RETURN same.id AS id
