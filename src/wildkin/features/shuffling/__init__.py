"""The control `genetics.shuffled`."""
