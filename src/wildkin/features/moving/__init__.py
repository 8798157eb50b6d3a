"""Moving: flight, altitude, and words for how a creature gets about. The gaits are in sim/land."""
