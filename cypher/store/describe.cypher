// The store's own node. No row if the database holds no store.
MATCH (store:Rescind {name: 'store'})
RETURN store.uid AS uid, store.version AS version, store.secret_check AS secret_check,
       store.embedder AS embedder, store.dimensions AS dimensions, store.sequence AS sequence,
       store.scrubbed AS scrubbed
