// Drop the suppressed values of the spaces that hold nothing: a new secret cannot find those.
MATCH (space:Space) WHERE space.id IS NULL AND space.suppressed_values IS NOT NULL
WITH space, size(space.suppressed_values) AS lost
REMOVE space.suppressed_values
RETURN sum(lost) AS lost
