// What waits for review?
// The records that are held back, with the reason, and the request to forget that holds each.
MATCH (r:Record {space: $space}) WHERE r.id IS NOT NULL AND r.state = 'needs_review'
RETURN r.id AS id, r.reason AS reason,
       head(COLLECT { MATCH (r)<-[:USED]-(request:Request) RETURN min(request.id) }) AS request,
       r.origin AS origin, r.said_at AS said_at, r.text AS text
ORDER BY id LIMIT $limit
