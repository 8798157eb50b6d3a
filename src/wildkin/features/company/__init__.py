"""What parenting, packs and homes share: links by id, and following."""
