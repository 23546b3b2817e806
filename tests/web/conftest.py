import pytest

from tests.support.browser import Phones, chromium, without_errors  # noqa: F401
from tests.support.server import server, start_server  # noqa: F401


@pytest.fixture
def phones(chromium):  # noqa: F811
    yield from without_errors(Phones(chromium, watched=False))


@pytest.fixture
def patient_server(start_server):  # noqa: F811
    """Its bots, timers and patience take their real time."""
    return start_server(pace=1.0)
