// Change $properties of the space's node.
MATCH (space:Space {print: $print})
SET space += $properties
