"""Wildlife that is evolved ahead of time, and written down as a pack and a field guide."""
