// What did one agent version make?
// Its records in any state, each with the number of records that derive directly from it.
// $by: the agent's exact name, such as planner@1
MATCH (agent:Agent {space: $space}) WHERE agent.print IS NOT NULL AND agent.name = $by
MATCH (agent)<-[:WAS_ATTRIBUTED_TO]-(r:!Tombstone)-[:WAS_GENERATED_BY]->(activity)
RETURN r.id AS id, activity.kind AS activity, r.recorded_at AS recorded_at, r.state AS state,
       COUNT { (r)<-[:WAS_DERIVED_FROM]-(:!Tombstone) } AS dependants, r.text AS text
ORDER BY id LIMIT $limit
