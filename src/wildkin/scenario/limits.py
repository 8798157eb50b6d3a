"""How large a world may be. docs/limits.md lists these."""

MOST_ROWS = {
    "terrain": 32,
    "foods": 32,
    "spawners": 32,
    "objects": 32,
    "scents": 8,
    "kinds": 100,
    "genes": 256,
    "needs": 32,
    "actions": 32,
}
MOST_FOOD = 50_000_000  # pieces on the map at once
MOST_PLOTS = 10_000_000  # for mushrooms
MOST_SCENT = 20_000_000  # cells, over all channels
