// Aim at a model. A run with the same aim goes on; any other starts afresh, under the id $run.
MATCH (store:Rescind {name: 'store'})
SET store.lock = true  // before the aim is read
REMOVE store.lock
WITH store WHERE store.switching IS NULL
SET store.next_run = CASE WHEN store.next_embedder = $embedder THEN store.next_run ELSE $run END,
    store.next_embedder = $embedder, store.next_dimensions = $dimensions, store.next_source = $source
RETURN store.next_run AS run
