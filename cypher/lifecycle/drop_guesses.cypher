// Remove the supersessions that were read from chat and start at a record in $ids, if
// $from_successor, or else end at one. Returns the records that they had retired.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})-[e:SUPERSEDES {guessed: true}]-()
FILTER (startNode(e).id = id) = $from_successor
WITH DISTINCT e, endNode(e).id AS id
REMOVE e.guessed, e.explicit
CALL (e) { FILTER e.keyed IS NULL DELETE e }
RETURN DISTINCT id
