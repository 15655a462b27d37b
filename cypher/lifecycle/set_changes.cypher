// Set each record's change. A retired record is indexed as a claim from then on, so that a
// later repetition of it is noticed on arrival. Returns the records that restate any of them.
MATCH (space:Space {print: $print}) SET space.claimed = $claimed
WITH space
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})
SET r.change = row.change
CALL (r) {
  FILTER r.text IS NOT NULL
  SET r.terms = coalesce(r.terms, head([(r {twin: true})-[:WAS_DERIVED_FROM]->(s) | s.terms])),
      r.token = CASE WHEN r.token CONTAINS $claims THEN r.token
                     ELSE coalesce(r.token + ' ', '') + $claims END
}
WITH r
MATCH (r)<-[:RESTATES]-(carrier)
RETURN DISTINCT carrier.id AS id
