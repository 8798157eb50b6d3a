"""Limited knowledge: remembering places, exploring and gossip."""
