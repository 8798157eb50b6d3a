"""What parenting, packs and homes share: links by id, following, and offering an option."""
