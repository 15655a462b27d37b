// Lock a space and give it its new fingerprint. Its suppressed values cannot be recognised again.
MATCH (space:Space {uid: $uid})
SET space.print = $print
WITH space, size(coalesce(space.suppressed_values, [])) AS lost
REMOVE space.suppressed_values
RETURN lost
