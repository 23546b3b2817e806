"""Append-only logs, behind one small protocol that knows no game. `address.open_store` opens one on a database."""

from dicecup.store.entries import Conflict, Entry, LinkedEntry, StoreError
from dicecup.store.protocol import Store

__all__ = ["Conflict", "Entry", "LinkedEntry", "Store", "StoreError"]
