"""Bodies: what a genome makes, what living costs, and death."""
