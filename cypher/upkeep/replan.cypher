// Make the records $ids, and the conversations that they are in, due now.
UNWIND $ids AS id
MATCH (r:Record {space: $space, id: id}) WHERE r.state <> 'deleted'
SET r.due = ''
WITH DISTINCT r.conversation_id AS id
MATCH (:Message {space: $space, conversation_id: id, position: 0})<-[:HAD_MEMBER]-(c)
SET c.due = ''
