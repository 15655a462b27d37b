// Every node of the database. Zoned times travel as text, because the driver would put them
// through Python's own table of zones, which differs from the server's.
MATCH (n)
RETURN elementId(n) AS id, labels(n) AS labels, [key IN keys(n) | CASE
  WHEN n[key] IS :: ZONED DATETIME THEN [key, 'time', toString(n[key])]
  WHEN n[key] IS :: LIST<ZONED DATETIME> THEN [key, 'times', [time IN n[key] | toString(time)]]
  ELSE [key, 'plain', n[key]]
END] AS properties
