// Give the space $uid the fingerprint $print, unless another has it. Returns the one it now has.
MATCH (space:Space {uid: $uid})
SET space.print = CASE WHEN EXISTS { (:Space {print: $print}) } THEN space.print ELSE $print END
RETURN space.print AS print
