import random

import pytest


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="Also the long searches, as `make soak` does.")
    parser.addoption(
        "--soak-seed", type=int, default=random.SystemRandom().randrange(10**9), help="Default: a new one."
    )
    parser.addoption("--soak-examples", type=int, default=300, help="In memory, for each onLostAccess setting.")
    parser.addoption("--soak-lab-examples", type=int, default=4, help="In the lab, for each onLostAccess setting.")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--soak", False):
        items[:] = [each for each in items if not each.get_closest_marker("soak")]


@pytest.fixture
def report(capsys):
    """Prints at once, also for a test that passes or is interrupted."""

    def print_line(text):
        with capsys.disabled():
            print(f"\n{text}", flush=True)

    return print_line


@pytest.fixture
def soak_seed(request, report):
    seed = request.config.getoption("--soak-seed")
    report(f"To repeat this search: make soak ARGS=--soak-seed={seed}")
    return seed
