import gc
import os
import sys
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings

# So that a helper's failed assertion shows its values, as a test's does.
pytest.register_assert_rewrite("tests.support", "tests.web")

from tests.support.browser import quit_chromium  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# No test waits for a compiler, but for those of the compiled kernels. `DICECUP_NUMBA=on` runs them all with those.
os.environ.setdefault("DICECUP_NUMBA", "off")
# The cores have a worker each, and NumPy's own threads would spin beside them while they wait for one.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A browser's threads wake one another all the time. As batch work, they finish what they are doing first.
with suppress(AttributeError, OSError):
    os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
# Many containers forbid bytecode. Each of the hundreds of processes that the tests start would then compile dicecup.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Games make many objects and no cycles. At Python's own threshold, a tenth of the time goes on looking for those.
gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """No test reads or writes the user's own cache or data."""
    os.environ["DICECUP_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ.pop("DICECUP_DB", None)
    os.environ["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a frame, a timer or the disk."""
    return os.cpu_count() + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest tests start first. Chromium's come together, to share it. Whatever needs PostgreSQL is slow."""
    items.sort(key=lambda item: item.get_closest_marker("timeout") is None)
    items.sort(key=lambda item: ("image" not in item.fixturenames, "chromium" not in item.fixturenames))
    for item in items:
        if "postgres" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if "chromium" not in item.fixturenames:
        quit_chromium()


def pytest_sessionfinish():
    quit_chromium()
