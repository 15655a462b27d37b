// Make the store's node. Of processes that start together, the first decides.
MERGE (store:Rescind {name: 'store'})
ON CREATE SET store += {
  uid: $uid, version: 0, secret_check: $secret_check, embedder: $embedder,
  dimensions: $dimensions, sequence: 0, scrubbed: 0
}
RETURN store.uid AS uid, store.version AS version, store.secret_check AS secret_check,
       store.embedder AS embedder, store.dimensions AS dimensions
