"""The switch of the control `genetics.shuffled`. sim/heredity/shuffling.py has the rules."""
