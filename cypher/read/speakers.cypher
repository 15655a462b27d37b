// Who said the sentence that each extracted memory in $ids comes from.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[:WAS_DERIVED_FROM]->()-[:WAS_ATTRIBUTED_TO]->(agent)
RETURN id, min(agent.name) AS by
