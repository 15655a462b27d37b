// Set the state of each record in $rows.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id})
SET r.state = row.state, r.reason = row.reason, r.valid_to = datetime(row.valid_to),
    r.until = datetime(row.until)
