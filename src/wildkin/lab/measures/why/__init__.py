"""Why a species is as it is. `species.py` puts the answer together."""
