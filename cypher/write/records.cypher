// Create the records in $rows, with their agents, activities, topics, messages and inputs.
CALL () {
  MATCH (space:Space {print: $print})
  SET space.memories = space.memories + $memories,  // null until a quota has them counted
      space.claimed = $claimed,
      space.embedded = coalesce(space.embedded, 0) + $embedded,
      space.embedded_characters = coalesce(space.embedded_characters, 0) + $embedded_characters
  WITH space WHERE space.id IS NULL AND space.unnamed IS NULL
  SET space.id = $space
}
CALL () {
  UNWIND $agents AS given
  MERGE (agent:Agent {space: $space, print: given.print})
  SET agent.name = coalesce(given.name, agent.name),
      agent.handle = coalesce(given.handle, agent.handle)
}
CALL () {
  UNWIND $activities AS given
  MERGE (activity:Activity {space: $space, id: given.id})
  ON CREATE SET activity.kind = given.kind, activity.at = datetime(given.at)
  WITH activity, given
  UNWIND given.agents AS print
  MATCH (agent:Agent {space: $space, print: print})
  MERGE (activity)-[:WAS_ASSOCIATED_WITH]->(agent)
}
CALL () {
  UNWIND $rows AS row
  WITH row, row.properties AS given
  MATCH (agent:Agent {space: $space, print: row.agent})
  MATCH (activity:Activity {space: $space, id: row.activity})
  CREATE (activity)<-[:WAS_GENERATED_BY]-(r:Record:$(row.labels))-[:WAS_ATTRIBUTED_TO]->(agent)
  SET r = given {
    .*, space: $space,
    said_at: datetime(given.said_at), recorded_at: datetime(given.recorded_at),
    valid_from: datetime(given.valid_from), valid_to: datetime(given.valid_to),
    until: datetime(given.until), fresh_until: datetime(given.fresh_until),
    expires_at: datetime(given.expires_at), verify_after: datetime(given.verify_after),
    deleted_at: datetime(given.deleted_at)
  }
  CALL (r, row) {
    FILTER row.vector IS NOT NULL
    CALL db.create.setNodeVectorProperty(r, 'embedding', row.vector)
  }
  CALL (r, row) {
    UNWIND row.topics AS name
    MERGE (topic:Topic {space: $space, folded: name[0]})
    ON CREATE SET topic.name = name[1]
    CREATE (r)-[:MENTIONS]->(topic)
  }
  CALL (r, given) {
    MATCH (message:Message {space: $space, id: given.message_id})
    CREATE (message)-[:HAD_MEMBER {position: given.position}]->(r)
  }
}
UNWIND $derivations AS derivation
MATCH (r:Record {space: $space, id: derivation.id})-[:WAS_GENERATED_BY]->(activity)
UNWIND derivation.inputs AS id
MATCH (input:Record {space: $space, id: id})
CREATE (r)-[:WAS_DERIVED_FROM]->(input)
MERGE (activity)-[:USED]->(input)
FILTER r.extracted
CREATE (input)-[:RESTATES]->(r)
// A twin is not indexed. Its sentence is found in its place, and ranked by what it yields.
FILTER r.twin
SET input.yields = r.category
