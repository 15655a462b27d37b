// The ids of the audit entries numbered above $sequence, in order.
MATCH (audit:Audit) WHERE audit.sequence > $sequence
RETURN audit.id AS id ORDER BY audit.sequence
