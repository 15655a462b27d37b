// Let each record in $rows expire at its time, unless it has been forgotten meanwhile.
UNWIND $rows AS row
MATCH (r:Record {space: $space, id: row.id}) WHERE r.state <> 'deleted'
SET r.expires_at = datetime(row.at), r.fresh_until = datetime(row.at)
