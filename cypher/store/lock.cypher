// Lock the store's node until the transaction ends.
MATCH (store:Rescind {name: 'store'})
SET store.lock = true
REMOVE store.lock
