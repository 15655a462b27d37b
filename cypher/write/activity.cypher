// Record the activity $id, which used the records $used. The space has its name from now on.
MATCH (space:Space {print: $print})
SET space.id = $space
MERGE (activity:Activity {space: $space, id: $id})
ON CREATE SET activity.kind = $kind, activity.at = datetime($now)
WITH activity
UNWIND $used AS id
MATCH (used:Record {space: $space, id: id})
MERGE (activity)-[:USED]->(used)
