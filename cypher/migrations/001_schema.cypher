// The constraints and indexes. Each statement may be run again after an interruption.
CREATE CONSTRAINT rescind_space IF NOT EXISTS FOR (n:Space) REQUIRE n.print IS UNIQUE;
CREATE CONSTRAINT rescind_space_uid IF NOT EXISTS FOR (n:Space) REQUIRE n.uid IS UNIQUE;
CREATE INDEX rescind_space_erasing IF NOT EXISTS FOR (n:Space) ON n.erasing;

CREATE CONSTRAINT rescind_record IF NOT EXISTS FOR (n:Record) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE INDEX rescind_record_pinned IF NOT EXISTS FOR (n:Record) ON (n.space, n.pinned);
// Mem0 and LangGraph name records without naming a space.
CREATE INDEX rescind_record_id IF NOT EXISTS FOR (n:Record) ON n.id;
CREATE INDEX rescind_record_scope IF NOT EXISTS FOR (n:Record) ON (n.scope, n.space);
CREATE INDEX rescind_space_id IF NOT EXISTS FOR (n:Space) ON n.id;
CREATE INDEX rescind_record_reason IF NOT EXISTS FOR (n:Record) ON (n.space, n.reason, n.id);
CREATE INDEX rescind_source_listing IF NOT EXISTS
FOR (n:Source) ON (n.space, n.state, n.origin, n.id);
CREATE INDEX rescind_memory_listing IF NOT EXISTS
FOR (n:Memory) ON (n.space, n.state, n.origin, n.category, n.id);
CREATE INDEX rescind_conflict IF NOT EXISTS FOR ()-[e:CONTRADICTS]-() ON e.space_uid;
CREATE INDEX rescind_memory_text IF NOT EXISTS FOR (n:Memory) ON (n.space, n.text_print);
CREATE INDEX rescind_memory_key IF NOT EXISTS FOR (n:Memory) ON (n.space, n.key_print);
CREATE INDEX rescind_tombstone_text IF NOT EXISTS FOR (n:Tombstone) ON (n.space, n.text_print);

CREATE CONSTRAINT rescind_conversation IF NOT EXISTS
FOR (n:Conversation) REQUIRE (n.space, n.print) IS UNIQUE;
CREATE CONSTRAINT rescind_message IF NOT EXISTS FOR (n:Message) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE INDEX rescind_message_position IF NOT EXISTS
FOR (n:Message) ON (n.space, n.conversation_id, n.position);
CREATE INDEX rescind_message_print IF NOT EXISTS
FOR (n:Message) ON (n.space, n.conversation_id, n.print);
CREATE INDEX rescind_message_external IF NOT EXISTS
FOR (n:Message) ON (n.space, n.conversation_id, n.external_print);
CREATE INDEX rescind_message_unextracted IF NOT EXISTS FOR (n:Message) ON (n.space, n.unextracted);
CREATE CONSTRAINT rescind_summary IF NOT EXISTS FOR (n:Summary) REQUIRE (n.space, n.print) IS UNIQUE;
CREATE INDEX rescind_summary_id IF NOT EXISTS FOR (n:Summary) ON (n.space, n.id);

CREATE CONSTRAINT rescind_agent IF NOT EXISTS FOR (n:Agent) REQUIRE (n.space, n.print) IS UNIQUE;
CREATE INDEX rescind_agent_handle IF NOT EXISTS FOR (n:Agent) ON (n.space, n.handle);
CREATE CONSTRAINT rescind_activity IF NOT EXISTS FOR (n:Activity) REQUIRE (n.space, n.id) IS UNIQUE;
CREATE INDEX rescind_request IF NOT EXISTS FOR (n:Request) ON (n.space, n.id);
CREATE CONSTRAINT rescind_topic IF NOT EXISTS FOR (n:Topic) REQUIRE (n.space, n.folded) IS UNIQUE;
CREATE CONSTRAINT rescind_audit IF NOT EXISTS FOR (n:Audit) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT rescind_audit_sequence IF NOT EXISTS FOR (n:Audit) REQUIRE n.sequence IS UNIQUE;
CREATE INDEX rescind_audit_space IF NOT EXISTS FOR (n:Audit) ON (n.space_uid, n.kind);
CREATE INDEX rescind_audit_listing IF NOT EXISTS FOR (n:Audit) ON (n.space_uid, n.kind, n.sequence);

CREATE INDEX rescind_space_due IF NOT EXISTS FOR (n:Space) ON n.due;
CREATE INDEX rescind_record_due IF NOT EXISTS FOR (n:Record) ON (n.space, n.due);
CREATE INDEX rescind_conversation_due IF NOT EXISTS FOR (n:Conversation) ON (n.space, n.due);
CREATE INDEX rescind_memory_rank IF NOT EXISTS FOR (n:Memory) ON (n.space, n.rank);
CREATE INDEX rescind_memory_episode IF NOT EXISTS FOR (n:Memory) ON (n.space, n.episode);

CREATE VECTOR INDEX rescind_meaning IF NOT EXISTS FOR (n:Record) ON n.embedding
WITH [n.space, n.state, n.authority, n.scope, n.valid_from, n.until, n.fresh_until]
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions,
  `vector.similarity_function`: 'cosine',
  `vector.quantization.type`: 'scalar'
}};
// The terms are analysed before they are stored, so that queries and rules see the same words.
CREATE FULLTEXT INDEX rescind_words IF NOT EXISTS FOR (n:Record) ON EACH [n.terms, n.token]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace', `fulltext.eventually_consistent`: false}};

// A statement is planned again whenever one of its names comes into first use, so all are made now.
UNWIND [
  'Activity', 'Agent', 'Audit', 'Conversation', 'Memory', 'Message', 'NeedsReview', 'Record',
  'Request', 'Rescind', 'Source', 'Space', 'Summary', 'Superseded', 'Tombstone', 'Topic'
] AS name
CALL db.createLabel(name);
UNWIND [
  'CONTRADICTS', 'HAD_MEMBER', 'MENTIONS', 'RESTATES', 'SUPERSEDES', 'USED',
  'WAS_ASSOCIATED_WITH', 'WAS_ATTRIBUTED_TO', 'WAS_DERIVED_FROM', 'WAS_GENERATED_BY',
  'WAS_INVALIDATED_BY'
] AS name
CALL db.createRelationshipType(name);
UNWIND [
  'archive', 'at', 'authority', 'categories', 'category', 'change', 'claimed', 'confidence',
  'conversation_id', 'count', 'dated', 'decay_weight', 'deleted_at', 'dimensions', 'due', 'echo',
  'embedded', 'embedded_characters', 'embedder', 'embedding', 'episode', 'erased', 'erasing',
  'expires_at', 'explicit', 'external_id', 'external_print', 'extracted', 'folded',
  'former_embedders', 'fresh_until', 'guessed', 'half_life_days', 'handle', 'held', 'hold', 'id',
  'importance', 'is_instruction', 'key', 'key_print', 'keyed', 'kind', 'length', 'llm_calls',
  'llm_characters', 'lock', 'maintained', 'mark', 'masked', 'memories', 'message_id', 'metadata',
  'name', 'next_dimensions', 'next_embedder', 'next_embedding', 'next_run', 'origin', 'path',
  'pinned', 'place', 'planned', 'planned_to', 'policy', 'position', 'print', 'prints', 'purged',
  'purged_at', 'quota', 'rank', 'reason', 'recorded_at', 'request', 'requested', 'revised',
  'role', 'said_at', 'scope', 'scrubbed', 'secret_check', 'seen', 'sequence', 'shelved', 'since',
  'space', 'space_print', 'space_uid', 'spared', 'stale', 'state', 'still_stated', 'subject',
  'subject_print', 'summarised', 'suppressed_categories', 'suppressed_values', 'switching',
  'terms', 'text', 'text_print', 'token', 'turn', 'twin', 'uid', 'unannounced', 'unembedded',
  'unextracted', 'unnamed', 'untidy', 'until', 'valid_from', 'valid_to', 'value', 'value_print',
  'values', 'vector_for', 'verify_after', 'version', 'was', 'yields'
] AS name
CALL db.createProperty(name);

CALL db.awaitIndexes(3600);
