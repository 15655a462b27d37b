// Lock a space by writing to it. What depends on the lock is read in a later statement.
// Any write may give upkeep something to do, and '' sorts before every time.
MERGE (space:Space {print: $print})
ON CREATE SET space.uid = $uid
SET space.lock = true, space.due = ''
REMOVE space.lock
