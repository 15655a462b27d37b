// Remove the RESTATES edges that end at a record in $ends, or start at one in $starts.
CALL () {
  UNWIND $ends AS id
  MATCH (:Record {space: $space, id: id})<-[e:RESTATES]-(carrier) WHERE carrier.state <> 'deleted'
  DELETE e
}
UNWIND $starts AS id
MATCH (:Record {space: $space, id: id})-[e:RESTATES]->()
DELETE e
