"""The verbs for data stewards, on a store and on a space."""

from rescind.api.parts import Parts


class StoreStewardship:
    _parts: Parts


class SpaceStewardship:
    id: str
    _parts: Parts
