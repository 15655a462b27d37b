// Lock a space by writing to it. What depends on the lock is read in a later statement.
MERGE (space:Space {print: $print})
ON CREATE SET space.uid = $uid
SET space.lock = true
REMOVE space.lock
