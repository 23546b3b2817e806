"""Append-only logs, on SQLite or PostgreSQL, behind one interface that knows no game."""

from dicecup.store.address import open_store
from dicecup.store.entries import Conflict, Entry, Rider, StoreError
from dicecup.store.store import Store

__all__ = ["Conflict", "Entry", "Rider", "Store", "StoreError", "open_store"]
