// When upkeep last finished, and whether the store has a policy that its spaces have not heard of.
MATCH (store:Rescind {name: 'store'})
RETURN store.maintained AS maintained, store.policy AS policy, store.unannounced AS unannounced
