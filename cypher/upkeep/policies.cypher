// The store's policy and the space's, as JSON, and how far its records are planned by them.
MATCH (store:Rescind {name: 'store'})
OPTIONAL MATCH (space:Space {print: $print})
RETURN store.policy AS store, space.policy AS space, space.planned AS planned,
       space.planned_to AS planned_to
