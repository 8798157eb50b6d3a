from benchmarks.lesson import PLAIN, follow


def test_released_hunters_darken_the_grazers_and_the_twin_stays_pale():
    hunted, twin = follow(seed=1, clicks=2)
    assert hunted[0] == twin[0]
    assert twin[-1] - hunted[-1] >= PLAIN
    assert abs(twin[-1] - twin[0]) < PLAIN
