"""Killing processes while they write."""
