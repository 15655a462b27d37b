// Let one process switch at a time. The store's own node must stay free for writers to finish.
MERGE (lock:Rescind {name: 'switch'})
SET lock.lock = true
REMOVE lock.lock
