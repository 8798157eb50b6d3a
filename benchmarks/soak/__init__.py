"""Long runs, in which the invariants must hold and the costs must level off."""
