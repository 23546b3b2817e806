"""Pickles and unpickles huge values in such a way that other threads run meanwhile."""

import io
import pickle
from types import SimpleNamespace
from typing import Any

_ITEMS_A_PIECE = 1_000


def pickled(value: object) -> bytes:
    """`pickle.dumps` would copy a long file while all threads wait. Joining lets them run."""
    pieces: list[bytes] = []
    _Pickler(SimpleNamespace(write=pieces.append)).dump(value)
    return b"".join(pieces)


def unpickled(data: bytes) -> Any:
    return _Unpickler(_Reader(data)).load()


class _Pickler(pickle.Pickler):
    """A long list goes as pickles of its own, as a pickle notes all that it holds, and frees the notes in one go."""

    def persistent_id(self, value: object) -> list[bytes] | None:
        if type(value) is not list or len(value) <= _ITEMS_A_PIECE:
            return None
        return [pickle.dumps(value[start : start + _ITEMS_A_PIECE]) for start in range(0, len(value), _ITEMS_A_PIECE)]


class _Unpickler(pickle.Unpickler):
    def persistent_load(self, pieces: list[bytes]) -> list[Any]:
        return [item for piece in pieces for item in pickle.loads(piece)]


class _Reader(io.BytesIO):
    """Each call of a Python method lets other threads run."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size)
