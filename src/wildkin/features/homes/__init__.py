"""Homes: burrows and dens, which have an owner and give shelter."""
