"""SplitMix64 in Python's unbounded integers."""

WORD = 2**64


def splitmix(state, skip):
    """The generator's output after `skip` earlier ones."""
    z = (state + (skip + 1) * 0x9E3779B97F4A7C15) % WORD
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % WORD
    z = (z ^ z >> 27) * 0x94D049BB133111EB % WORD
    return z ^ z >> 31


def uniform(seed, tick, subject, stream, draw):
    state = 0
    for word in (seed, tick, subject, stream, draw):
        state = splitmix(state, word)
    return (state >> 11) / 2**53
