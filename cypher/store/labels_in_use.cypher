// Which of our labels some node has.
CALL db.labels() YIELD label
WHERE label IN ['Space', 'Record', 'Source', 'Memory', 'Tombstone', 'Conversation', 'Message',
                'Summary', 'Activity', 'Audit', 'Agent', 'Topic', 'Request', 'NeedsReview', 'Superseded']
WITH label WHERE EXISTS { MATCH (:$(label)) }
RETURN collect(label) AS labels
