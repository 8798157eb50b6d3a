"""A game as the protocol describes it. Nothing here changes one."""
