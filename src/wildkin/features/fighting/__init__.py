"""Fighting back, against a creature that attacks and an actor that hurts."""
