"""The peer of a move: a process that only flushes a file beside the store, to show when the disk itself pauses."""

import multiprocessing
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path
from time import perf_counter, sleep

_BETWEEN_FLUSHES = 0.005


@contextmanager
def bare_flushes(file: Path) -> Iterator[Callable[[], float]]:
    """Gives a function that tells the seconds of the slowest flush since it was last called."""
    context = multiprocessing.get_context("spawn")
    slowest = context.Value("d", 0.0)

    def take() -> float:
        if not process.is_alive():
            raise RuntimeError("the process that flushes has ended")
        with slowest.get_lock():
            seconds, slowest.value = slowest.value, 0.0
        return float(seconds)

    process = context.Process(target=_keep_flushing, args=(file, slowest), daemon=True)
    process.start()
    try:
        yield take
    finally:
        process.kill()
        process.join()


def _keep_flushing(file: Path, slowest: "Synchronized[float]") -> None:
    with file.open("wb", buffering=0) as opened:
        while True:
            began = perf_counter()
            opened.seek(0)
            opened.write(bytes(4096))
            getattr(os, "fdatasync", os.fsync)(opened.fileno())  # as SQLite chooses
            with slowest.get_lock():
                slowest.value = max(slowest.value, perf_counter() - began)
            sleep(_BETWEEN_FLUSHES)
