from tests.support.party import pub, serve  # noqa: F401
from tests.support.postgres import db, postgres, postgres_url, store  # noqa: F401
from tests.support.server import start_server  # noqa: F401
