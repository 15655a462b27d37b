// The model that was aimed at is the store's from now on.
MATCH (store:Rescind {name: 'store'})
SET store.former_embedders = coalesce(store.former_embedders, []) + store.embedder
SET store.embedder = store.next_embedder, store.dimensions = store.next_dimensions,
    store.source = store.next_source
REMOVE store.switching, store.next_run, store.next_embedder, store.next_dimensions, store.next_source
