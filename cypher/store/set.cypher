// Change $properties of the store's node.
MATCH (store:Rescind {name: 'store'})
SET store += $properties
