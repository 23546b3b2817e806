"""Errors carry a code and their facts; the words are added at the edge, in the reader's language."""

from typing import Any


class DicecupError(Exception):
    """Input that is refused. `code` names the cause and `facts` holds the details, as JSON values."""

    def __init__(self, code: str, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def __str__(self) -> str:
        details = ", ".join(f"{name}={value!r}" for name, value in self.facts.items())
        return f"{self.code} ({details})" if details else self.code


class IllegalMove(DicecupError):
    """A move, or dice, that the rules do not allow in this position."""
