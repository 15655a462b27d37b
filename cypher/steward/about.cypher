// What is held about a person or a topic?
// Every record, in any state, that has the name as whole words in its text, key, value, scope or
// metadata, has it as its subject, or was said by someone of that name. Case does not matter.
// An archived record is found by its speaker and its topics, and has no text here.
// $about: the name
LET name = toLower(normalize(trim($about), NFKC))
// Scripts without case, such as Chinese, mostly have no spaces between words either.
LET words = '(?s).*(?<![\\p{LC}\\p{N}])\\Q' + replace(name, '\\E', '\\E\\\\E\\Q')
  + '\\E(?![\\p{LC}\\p{N}]).*'
MATCH (r:Record {space: $space})-[:WAS_ATTRIBUTED_TO]->(agent)
WHERE r.id IS NOT NULL AND (NOT r:Tombstone OR r.reason = 'archived')
LET how = [
  place IN [
    ['text', r.text], ['subject', r.subject], ['speaker', agent.name], ['key', r.key],
    ['value', r.value], ['scope', r.scope],
    ['metadata', coalesce(r.metadata, head([(r)<-[:HAD_MEMBER]-(m:Message) | m.metadata]))]
  ] + [(r:Tombstone)-[:MENTIONS]->(topic) | ['archive', topic.name]]
  WHERE toLower(normalize(place[1], NFKC)) =~ words | place[0]
]
FILTER size(how) > 0
RETURN r.id AS id, how AS found_in, r.state AS state, r.origin AS origin, r.said_at AS said_at,
       r.text AS text
ORDER BY id LIMIT $limit
