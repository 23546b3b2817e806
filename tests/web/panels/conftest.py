from tests.support.server import server, start_server  # noqa: F401
