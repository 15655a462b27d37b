// The fingerprint of the space with this $uid. It differs from the ledger's after a new secret.
MATCH (space:Space {uid: $uid})
RETURN space.print AS print, space.id IS NOT NULL AS named
