// For each of the $categories: how many memories have one of the $states and $origins, counted up
// to $most, and the ids of the newest $limit of them before the id $before.
UNWIND $categories AS category
RETURN category, COUNT {
  UNWIND $states AS state UNWIND $origins AS origin
  MATCH (r:Memory {space: $space, state: state, origin: origin, category: category})
  WHERE r.id < 'g'
  RETURN r LIMIT $most
} AS count, COLLECT {
  UNWIND $states AS state UNWIND $origins AS origin
  CALL (state, origin, category) {
    MATCH (r:Memory {space: $space, state: state, origin: origin, category: category})
    WHERE r.id < $before
    // The order of the index, so that it is read no further than the limit.
    RETURN r.id AS id
    ORDER BY r.space DESC, r.state DESC, r.origin DESC, r.category DESC, r.id DESC LIMIT $limit
  }
  RETURN id ORDER BY id DESC LIMIT $limit
} AS ids
