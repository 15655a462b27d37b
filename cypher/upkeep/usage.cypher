// What the space has had embedded, and has asked of a language model.
MATCH (space:Space {print: $print})
RETURN coalesce(space.embedded, 0) AS embedded, coalesce(space.llm_calls, 0) AS llm_calls,
       coalesce(space.embedded_characters, 0) AS embedded_characters,
       coalesce(space.llm_characters, 0) AS llm_characters
