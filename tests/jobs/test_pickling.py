"""What is pickled in pieces comes back the same."""

from datetime import date

import pytest

from dicecup.jobs.pickling import pickled, unpickled


@pytest.mark.parametrize("count", [0, 1_000, 1_001, 1_000_001])
def test_a_value_comes_back_however_long_its_lists(count):
    value = {"file": b"x" * count, "rows": list(range(count)), "nested": [[date(2026, 1, 1)] * min(count, 2_500)]}
    assert unpickled(pickled(value)) == value
