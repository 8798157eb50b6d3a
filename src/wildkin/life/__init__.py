"""Bodies: movement, actions, metabolism, breeding and death."""
