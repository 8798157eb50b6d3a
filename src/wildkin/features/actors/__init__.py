"""A host game's own entities, and its control of creatures."""
