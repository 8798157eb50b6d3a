"""Litters: several young from one mating, each of them paid for."""
