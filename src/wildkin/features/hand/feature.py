"""What the hand adds to a world. It acts through commands, and has no system."""

from wildkin.engine.feature import Feature
from wildkin.features.hand import carrying

HAND = Feature("hand", columns=carrying.COLUMNS)
