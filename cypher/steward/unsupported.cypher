// Which inferences have no statement behind them?
// Served memories of an agent's or an assistant's that rest on nothing a person stated. `observed`
// says whether they rest on a tool's result or a document.
MATCH (r:Record {space: $space})-[:WAS_ATTRIBUTED_TO]->(agent)
WHERE r.id IS NOT NULL AND r:Memory AND r.origin IN ['inferred', 'assistant']
  AND r.state = 'active' AND r.fresh_until > datetime($now)
LET behind = COLLECT {
  MATCH (r)-[:WAS_DERIVED_FROM]->+(input) WITH DISTINCT input RETURN DISTINCT input.origin
}
FILTER NOT 'stated' IN behind
RETURN r.id AS id, r.origin AS origin, agent.name AS by, 'observed' IN behind AS observed,
       r.text AS text
ORDER BY id LIMIT $limit
