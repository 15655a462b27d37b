// Count one call of a language model, in which $characters were exchanged.
MATCH (space:Space {print: $print})
SET space.llm_calls = coalesce(space.llm_calls, 0) + 1,
    space.llm_characters = coalesce(space.llm_characters, 0) + $characters
