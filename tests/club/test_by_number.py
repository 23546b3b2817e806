"""A `ByNumber` does what a dict does."""

import pytest

from dicecup.club.by_number import ByNumber


def test_it_keeps_counts_and_forgets_items():
    items = ByNumber[str]()
    items.update({1: "a", 2: "b", 3: "c"})
    del items[2]
    items[3] = "C"
    assert (len(items), list(items.items())) == (2, [(1, "a"), (3, "C")])
    for number in (-1, 0, 2, 4, 10**18):
        assert number not in items
        with pytest.raises(KeyError):
            del items[number]
    items.clear()
    assert (len(items), list(items)) == (0, [])
