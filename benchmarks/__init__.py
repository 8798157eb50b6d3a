"""Measurements that are too long or too timed for tests. `python -m benchmarks` lists them."""
