// Remove what a key's timeline said of the records $displaced, and the conflicts $settled.
CALL () {
  UNWIND $displaced AS id
  MATCH (:Record {space: $space, id: id})<-[e:SUPERSEDES]-()
  REMOVE e.keyed
  FILTER e.explicit IS NULL
  DELETE e
}
UNWIND $settled AS pair
MATCH (:Record {space: $space, id: pair[0]})-[e:CONTRADICTS]->({id: pair[1]})
DELETE e
