"""The worlds and the command that test homes, packs and parenting against controls."""
