// The store's model, those before it, where it is to be had, and the switch under way, if any.
MATCH (store:Rescind {name: 'store'})
RETURN store.embedder AS embedder, coalesce(store.former_embedders, []) AS former,
       store.source AS source, store.switching IS NOT NULL AS switching, store.next_run AS run,
       store.next_dimensions AS dimensions
