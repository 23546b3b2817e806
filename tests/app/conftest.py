from tests.support.app import host, parts, site  # noqa: F401
from tests.support.browser import chromium, phones  # noqa: F401
from tests.support.direct import start_direct  # noqa: F401
from tests.support.one_address import address, built  # noqa: F401
from tests.support.other_browsers import open_browser  # noqa: F401
from tests.support.server import server, start_server  # noqa: F401
