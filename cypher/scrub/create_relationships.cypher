// Create the relationships in $rows.
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row.start
MATCH (end) WHERE elementId(end) = row.end
CREATE (start)-[e:$(row.type)]->(end)
SET e = row.plain
FOREACH (pair IN row.time | SET e[pair[0]] = datetime(pair[1]))
FOREACH (pair IN row.times | SET e[pair[0]] = [time IN pair[1] | datetime(time)])
