// The claims that summaries have lost, each with the activity that made it and the one that
// replaced it.
MATCH (claim:Record {space: $space}) WHERE claim.id IS NOT NULL AND claim.mark[0] = 'replaced'
MATCH (activity)<-[:WAS_GENERATED_BY]-(claim)-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN claim.id AS id, agent.print AS agent, activity.id AS made_in,
       split(claim.mark[2], '/')[1] AS replaced_in
