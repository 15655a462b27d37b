// The index is made again, for the new number of dimensions.
DROP INDEX rescind_meaning IF EXISTS
