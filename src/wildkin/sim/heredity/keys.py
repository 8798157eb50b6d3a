"""The words that a genotype's key absorbs, so that each use of it has its own random numbers.

Draws for plain genes count up from 0. The words rise from above those, so no two are the same.
To change one is to change the course of worlds.
"""

ENVIRONMENT = 2**32
SURVIVAL = 2**32 + 1
LOCI = 2**33
NEXT_COPY = 2**33 + 1
REDRAW = 2**33 + 2
LEADING_COPY = 2**33 + 3
LOSSES = 2**34  # plus the count of inviable young
SEX = 2**35
HEIR = 2**64 - 4
SECOND_STRANGER = 2**64 - 3
FIRST_STRANGER = 2**64 - 2
FOUNDER = 2**64 - 1
