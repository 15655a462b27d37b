// Say $why the messages $ids have not been extracted. Null says that they have.
UNWIND $ids AS id
MATCH (m:Message {space: $space, id: id})
SET m.unextracted = $why
