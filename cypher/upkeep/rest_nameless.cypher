// A space that holds nothing has nothing due.
MATCH (space:Space {print: $print})
SET space.lock = true  // before its id is read
REMOVE space.lock
WITH space WHERE space.id IS NULL
REMOVE space.due
