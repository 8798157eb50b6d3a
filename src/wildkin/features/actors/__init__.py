"""A host game's own entities, and what it does to creatures: wounds and control."""
