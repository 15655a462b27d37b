// Lineage of one record
MATCH (start:Record {space: $space, id: $id})
CALL (start) {
  MATCH (start)-[:WAS_DERIVED_FROM*0..]->(input) WITH DISTINCT input LIMIT 100
  UNWIND [input] + [(input)<-[:SUPERSEDES]-(next) | next] AS r
  RETURN r
  UNION
  MATCH (start)<-[:WAS_DERIVED_FROM*0..]-(r) WITH DISTINCT r RETURN r LIMIT 100
  UNION
  MATCH (start)-[:SUPERSEDES|CONTRADICTS|RESTATES]-(r) RETURN r LIMIT 50
}
RETURN r  // Browser draws the edges between them
