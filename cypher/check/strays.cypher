// The number of records that no space would list or erase, and up to $limit examples.
LET names = COLLECT { MATCH (space:Space) RETURN coalesce(space.id, space.unnamed, '') }
MATCH (r:Record) WHERE r.id IS NULL OR r.space IS NULL OR NOT r.space IN names
// Its space may have been made since the names were read.
WITH r.space AS name, r.id IS NULL AS idless, count(*) AS records, min(elementId(r)) AS example
WHERE idless OR NOT EXISTS { (space:Space) WHERE name IN [space.id, space.unnamed] }
RETURN sum(records) AS count, collect(example)[..$limit] AS ids
