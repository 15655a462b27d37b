// The summaries that the agent $agent wrote last, with the activities that made their claims.
MATCH (:Agent {space: $space, print: $agent})<-[:WAS_ATTRIBUTED_TO]-(claim)<-[:HAD_MEMBER]-(s:Summary)
MATCH (claim)-[:WAS_GENERATED_BY]->(activity)
RETURN s.id AS id, s.print AS print, s.name AS name, collect(DISTINCT activity.id) AS activities
