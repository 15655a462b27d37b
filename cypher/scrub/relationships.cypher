// Every relationship of the database, with its properties as in nodes.cypher.
MATCH (start)-[e]->(end)
RETURN elementId(start) AS start, elementId(end) AS end, type(e) AS type, [key IN keys(e) | CASE
  WHEN e[key] IS :: ZONED DATETIME THEN [key, 'time', toString(e[key])]
  WHEN e[key] IS :: LIST<ZONED DATETIME> THEN [key, 'times', [time IN e[key] | toString(time)]]
  ELSE [key, 'plain', e[key]]
END] AS properties
