"""The three functions in which the solver spends its time.

`with_numpy` defines them. If Numba is installed (the extra `fast`), the same three are taken from `with_numba`,
unless the environment has `DICECUP_NUMBA=off`.
"""

import os
from contextlib import suppress

from dicecup.solver.kernels.with_numpy import best_endings, mix_listed_rows, mix_rows

COMPILED = False
if os.environ.get("DICECUP_NUMBA") != "off":
    # Numba also raises ImportError beside a NumPy that is too new for it.
    with suppress(ImportError):
        from dicecup.solver.kernels.with_numba import best_endings, mix_listed_rows, mix_rows

        COMPILED = True

__all__ = ["COMPILED", "best_endings", "mix_listed_rows", "mix_rows"]
