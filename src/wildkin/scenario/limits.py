"""The largest scenarios and worlds, as in docs/reference/limits.md. A section has its own too.

They are counts, not bytes, so that what one version accepts, every later one can.
"""

MAX_FILE_BYTES = 1_000_000
MAX_EXTENDS = 16
MAX_OVERRIDES = 10_000
MAX_INTERVENTIONS = 1000
MAX_KINDS_CONFIGURED = 5000  # over all interventions, as each has every kind validated again
MAX_CREATURES = 10_000_000
MAX_THINGS = 50_000_000  # pieces of food and objects, on the map at once
MAX_GAITS = 100  # each has distance fields of its own
MAX_PATH_TILES = 300_000_000  # each visited terrain has a map of the ways to it
MAX_LOCI = 1000
MAX_ALLELES = 64  # of one locus: an allele takes six bits of its byte
MAX_NAMED_ALLELES = 200  # of the loci that are in no series, as a Spawn may name any of them
MAX_INFLUENCES = 100_000  # of a locus on a gene, over all kinds
MAX_ENTRIES = 1_000_000_000  # in the creatures' tables, or in one log
