// A store that has had no upkeep counts from $now.
MATCH (store:Rescind {name: 'store'}) WHERE store.maintained IS NULL
SET store.maintained = $now
