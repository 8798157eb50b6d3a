"""How each kind of a scenario fares over seeds, and why it is lost."""
