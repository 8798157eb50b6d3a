"""Meat in a host's hands: harvesting a carcass, and bait that hungry creatures smell."""
