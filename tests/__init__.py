"""A package, or the one that opensimplex installs under this name would hide it from benchmarks."""
