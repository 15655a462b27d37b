// The records that a caller put in the place of those in $ids, for one of the $reasons, and in
// the place of those in turn.
UNWIND $ids AS id
MATCH (:Record {space: $space, id: id})<-[e:SUPERSEDES WHERE e.explicit[0] IN $reasons]-+(next)
RETURN DISTINCT next.id AS id
