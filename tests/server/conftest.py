from tests.support.postgres import db, postgres, postgres_url, store  # noqa: F401
from tests.support.server import server, start_server  # noqa: F401
