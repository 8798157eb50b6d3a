"""`wild` in Mesa: a rival for speed, and an independent check of the engine.

It takes its numbers from the scenario and its start from a World's public tables, and shares no
code with the engine. It detects no species and keeps no ledger, logs or reasons.
"""
