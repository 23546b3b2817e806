"""All that Python asks of the browser."""

from collections.abc import Callable
from typing import Protocol


class Browser(Protocol):
    async def database(self, operation: str, arguments: str) -> str:
        """One transaction of `web/app/workers/logs.js`, with JSON both ways."""

    def on_news(self, callback: Callable[[str], object]) -> None:
        """Be told the name of each log that another tab has changed."""

    async def run_job(self, worker: str, job: bytes) -> bytes | str:
        """The pickled outcome of a pickled job from a worker of that name, or why there is none."""

    async def add_libraries(self, purpose: str) -> bool:
        """Makes the libraries that are pinned for a purpose importable. False if they cannot be fetched."""
