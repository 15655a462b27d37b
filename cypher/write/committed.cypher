// Whether the activity $id was committed.
RETURN EXISTS { (:Activity {space: $space, id: $id}) } OR EXISTS { (:Audit {id: $id}) } AS committed
