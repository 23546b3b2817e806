from tests.support.browser import chromium, phones  # noqa: F401
