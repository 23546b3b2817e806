"""Work in pieces comes to the same as work at once."""

import pytest
from msgspec import Struct, json

from dicecup.club.freeing import empty
from dicecup.service.pieces import encode_in_pieces


class Item(Struct):
    name: str


class Message(Struct):
    format: int
    first: Item
    items: list[Item]
    by_number: dict[int, dict[str, float]]


@pytest.mark.parametrize("count", [0, 1, 2, 12_345])
def test_a_message_is_encoded_as_it_would_be_at_once(count):
    message = Message(1, Item("]"), [Item(f'"Zoë" {n}') for n in range(count)], {n: {"}": n} for n in range(count)})
    assert b"".join(encode_in_pieces(message)) == json.encode(message)


def test_long_items_are_not_put_in_one_piece():
    pieces = encode_in_pieces(Message(1, Item(""), [Item("x" * 100_000)] * 20, {}))
    assert max(map(len, pieces)) < 101_000


def test_lists_and_dicts_are_emptied():
    items, by_number = [1, 2, 3], {1: "a", 2: "b"}
    empty(items, by_number)
    assert (items, by_number) == ([], {})
