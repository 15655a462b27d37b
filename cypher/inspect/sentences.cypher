// The newest $limit sentences before the id $before that have one of the $states and $origins.
UNWIND $states AS state UNWIND $origins AS origin
CALL (state, origin) {
  MATCH (r:Source {space: $space, state: state, origin: origin}) WHERE r.id < $before
  RETURN r.id AS id ORDER BY r.space DESC, r.state DESC, r.origin DESC, r.id DESC LIMIT $limit
}
RETURN id ORDER BY id DESC LIMIT $limit
