"""Activity: the hours in which a kind is about, so that it can be nocturnal."""
