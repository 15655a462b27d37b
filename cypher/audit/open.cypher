// Create the audit entry with these $properties. It holds no content, and outlasts its space.
CREATE (audit:Activity:Audit)
SET audit = $properties, audit.at = datetime($properties.at)
