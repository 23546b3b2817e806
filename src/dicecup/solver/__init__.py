"""Chances of losing, advice, reviews and bots. NumPy and Numba are imported only when something is solved."""
