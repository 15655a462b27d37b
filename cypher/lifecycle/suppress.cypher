// Set what a space keeps out.
MATCH (space:Space {print: $print})
SET space.suppressed_categories = $categories, space.suppressed_values = $values
