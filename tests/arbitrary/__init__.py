"""Hypothesis strategies: any scenario, any change of settings, any command."""
