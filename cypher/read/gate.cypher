// What every operation needs of its space, and whether the database is still this store's and
// knows the ledger's last entry. One that does not was restored from a backup.
OPTIONAL MATCH (store:Rescind {name: 'store'})
OPTIONAL MATCH (space:Space {print: $print})
RETURN store.uid = $store AND store.secret_check = $secret_check
         AND ($entry IS NULL OR EXISTS { (:Audit {id: $entry}) }) AS current,
       CASE WHEN store.switching IS NULL THEN store.embedder END AS model,
       space {
         .id, .uid, .erased, .erasing, .unnamed, .suppressed_categories, .suppressed_values,
         .claimed, .requested, .archive, quota: coalesce(space.quota, store.quota),
         decay_weight: coalesce(space.decay_weight, store.decay_weight),
         half_life_days: coalesce(space.half_life_days, store.half_life_days),
         speakers: [name IN $names WHERE EXISTS { (:Agent {space: space.id, handle: name}) }]
       } AS space
