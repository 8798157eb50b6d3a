import pytest

from wildkin.server.clock import Clock


class Watch:
    now = 100.0

    def __call__(self):
        return self.now


def run(speed, cost, seconds):
    """Step for some real seconds, at a cost for each tick. Returns the ticks and the clock."""
    watch, ticks = Watch(), 0
    clock = Clock(0.1, watch)
    clock.set(speed)
    while watch.now < 100 + seconds:
        watch.now += min(clock.wait(), 1) + 1e-9
        if clock.due():
            watch.now += cost
            ticks += 1
            clock.stepped(1)
    return ticks, clock


@pytest.mark.parametrize(("speed", "real"), [(0, 0), (1, 1), (20, 20), (500, 50), ("top", 50)])
def test_the_world_runs_at_the_speed_asked_or_else_as_it_can_and_says_which(speed, real):
    ticks, clock = run(speed, cost=0.002, seconds=10)
    assert ticks == pytest.approx(real * 100, abs=2)
    assert clock.real_speed() == pytest.approx(real, rel=0.01)


def test_a_long_stall_is_not_made_up_for():
    watch = Watch()
    clock = Clock(0.1, watch)
    watch.now += 3600
    assert 1 <= clock.due() <= 6  # one, and half a second's worth
