from tests.support.direct import direct, start_direct  # noqa: F401
