// The spaces that hold the record $id: several, if an export was loaded into another.
MATCH (r:Record {id: $id})
RETURN r.space AS id ORDER BY id
