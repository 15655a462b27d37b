// Mark a space as erased at $place. From here on nothing of it is served.
MATCH (space:Space {print: $print})
SET space.erased = $place, space.erasing = $audit
