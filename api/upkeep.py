"""The verbs of upkeep, on a store and on a space."""

from rescind.api.parts import Parts


class StoreUpkeep:
    _parts: Parts


class SpaceUpkeep:
    id: str
    _parts: Parts
