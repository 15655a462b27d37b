// Give the space its folder in the archive, unless it has one. Earlier removals have nothing there.
MATCH (store:Rescind {name: 'store'}), (space:Space {print: $print}) WHERE space.archive IS NULL
SET space.archive = $url, space.purged = store.sequence, space.untidy = $untidy
