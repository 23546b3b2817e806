from tests.web.club.taps import regulars  # noqa: F401
