// Create the nodes in $rows. Returns the id of each, here and where it came from.
UNWIND $rows AS row
CREATE (n:$(row.labels))
SET n = row.plain
FOREACH (pair IN row.time | SET n[pair[0]] = datetime(pair[1]))
FOREACH (pair IN row.times | SET n[pair[0]] = [time IN pair[1] | datetime(time)])
CALL (n, row) {
  UNWIND row.vector AS pair
  CALL db.create.setNodeVectorProperty(n, pair[0], pair[1])
}
RETURN row.id AS old, elementId(n) AS new
