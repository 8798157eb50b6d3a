"""Fungi: food that is alive, and evolves against its eaters."""
