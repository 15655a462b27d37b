// How many nodes and relationships the database has, by its own books.
RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS relationships
