// Stand a placeholder in for the name of a space that the database has not seen.
MATCH (space:Space {print: $print})
SET space.unnamed = $unnamed
