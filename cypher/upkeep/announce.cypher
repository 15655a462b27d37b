// Make every space due, for the store's change of policy $change.
CALL () {
  MATCH (space:Space) WHERE space.print IS NOT NULL
  RETURN space
}
CALL (space) { SET space.due = '' } IN TRANSACTIONS OF 1 ROW
WITH count(*) AS spaces
MATCH (store:Rescind {name: 'store', unannounced: $change})
REMOVE store.unannounced
