// Of the sentences $ids, those that an older one repeats, with the same speaker, scope and
// metadata. The older one must still stand, and not only for a time.
UNWIND $ids AS id
MATCH (message:Message)-[:HAD_MEMBER]->(r:Record {space: $space, id: id})-[:WAS_ATTRIBUTED_TO]->(agent)
USING INDEX SEEK r:Record(space, id)
WHERE r.state = 'active' AND r.terms <> ''
CALL (message, r, agent) {
  LET terms = reduce(all = '', term IN split(r.terms, ' ')[..64] | all + ' +' + term)
  CALL db.index.fulltext.queryNodes('rescind_words', '+token:' + $token + ' +terms:(' + terms + ')')
  YIELD node AS older
  FILTER older.space = $space AND older.text_print = r.text_print AND older.id < r.id
    AND older.scope = r.scope AND older.state = 'active'
  FILTER [(older)-[:WAS_ATTRIBUTED_TO]->(a) | a] = [agent]
    AND [(older)<-[:HAD_MEMBER]-(m:Message) | coalesce(m.metadata, '')] = [coalesce(message.metadata, '')]
    AND NOT EXISTS { (older)<-[:WAS_DERIVED_FROM]-(m {extracted: true}) WHERE m.expires_at IS NOT NULL }
  RETURN older LIMIT 1
}
RETURN id
