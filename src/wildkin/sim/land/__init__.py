"""The land: terrain, daylight, and ways across it."""
