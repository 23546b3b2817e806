"""The solver's kinds of array. Every dtype is named: in a browser, NumPy's default integer has only 32 bits."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

Indices = NDArray[np.intp]
"""Positions in other arrays, and small counts. They must fit in 32 bits."""

Keys = NDArray[np.int64]
"""Several numbers packed in one. They are sorted and compared, and never used as indices."""
