"""Currencies. A sum is always a whole number of the smallest unit, which is not a hundredth everywhere."""

import re

from dicecup.errors import DicecupError

# The exceptions of ISO 4217.
_DIGITS = {
    code: places
    for places, codes in {
        0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
        3: "BHD IQD JOD KWD LYD OMR TND",
        4: "CLF UYW",
    }.items()
    for code in codes.split()
}


def digits(currency: str | None) -> int:
    """How many decimal places the currency is written with."""
    return _DIGITS.get(currency or "", 2)


def checked_currency(currency: str) -> str:
    if not re.fullmatch("[A-Za-z]{3}", currency.strip()):
        raise DicecupError("kitty-currency")
    return currency.strip().upper()
