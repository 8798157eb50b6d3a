"""The replies on what a creature knows of the map, and on what talkers tell each other."""

from wildkin.server.protocol.replies import Reply


class Place(Reply):
    what: str
    """The name of a thing or a terrain; or danger; or ground, where it has been."""
    x: float
    y: float
    sureness: float
    told: bool
    empty: bool
    """It found the thing gone, and that is what it is sure of."""


class Spot(Reply):
    x: float
    y: float


class Knowledge(Reply):
    id: int
    sight: float | None
    """In this light. Null for one that is omniscient."""
    places: list[Place]
    """The surest first."""
    seeking: Spot | None
    """Where it is going, from memory or to explore."""


class Remark(Reply):
    speaker: int
    listener: int
    place: Place
    """As the speaker knows it."""


class Gossip(Reply):
    remarks: list[Remark]
    """At most one for each talk."""
