// From here on nothing is served until the vectors of the run $run have taken the old ones' place.
MATCH (store:Rescind {name: 'store', next_run: $run})
SET store.switching = true
RETURN store.switching AS switching
