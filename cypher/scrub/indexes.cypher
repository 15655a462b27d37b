// Every index, with the statement that makes it and the constraint that owns it, if any.
SHOW INDEXES YIELD name, type, state, properties, owningConstraint, createStatement
RETURN name, type, state, properties, owningConstraint AS owner, createStatement AS statement
