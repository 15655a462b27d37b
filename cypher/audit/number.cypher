// Give the entry $id the store's next number, or $at_least. This locks the store's node, so it
// is the last statement of its transaction, and entries commit in the order of their numbers.
MATCH (store:Rescind {name: 'store'}), (audit:Audit {id: $id})
SET store.lock = true  // before the number is read
REMOVE store.lock
WITH store, audit
SET store.sequence = CASE WHEN store.sequence < $at_least THEN $at_least ELSE store.sequence + 1 END
SET audit += $properties, audit.sequence = store.sequence
