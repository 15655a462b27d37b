// A number that the space's memories do not exceed. Null if they have not been counted.
MATCH (space:Space {print: $print})
RETURN space.memories AS memories
