"""Threes' rules of thumb. Its odds are those of any game that is played down."""
