import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite(
    "tests.staging", "tests.hosting", "tests.experiments.classics.short_runs"
)

import wildkin  # noqa: E402
from tests.staging import game_of, valley  # noqa: E402

settings.register_profile(
    "steady",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("steady"), derandomize=False, max_examples=2000, print_blob=True
)
settings.load_profile("steady")


_IDLE = ".* no effect, as :RuntimeWarning"
_READ_BY_USERS = ("test_docs.py", "test_manual.py", "examples", "experiments", "benchmarks")


def pytest_configure(config):
    """The stages for tests pin the settings of features that only some tests switch on."""
    config.addinivalue_line("filterwarnings", f"ignore:{_IDLE}")


def pytest_collection_modifyitems(config, items):
    for item in items:
        if set(_READ_BY_USERS) & set(item.path.relative_to(config.rootpath).parts):
            item.add_marker(pytest.mark.filterwarnings(f"error:{_IDLE}"))


@pytest.fixture(scope="session")
def _lived_in():
    world = valley(seed=1)
    world.step(300)
    return world


@pytest.fixture
def busy(_lived_in):
    """The valley after half a minute, with births, deaths and plans under way."""
    return _lived_in.fork()


@pytest.fixture
def garden():
    return game_of(wildkin.World("garden", seed=1))


@pytest.fixture
def wild():
    return game_of(valley(seed=1))
