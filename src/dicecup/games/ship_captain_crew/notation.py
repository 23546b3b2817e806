"""A cargo as players type it, and a keypad on which it is one tap."""

from dicecup.games.notation import Key, Notation, hand_parts


class ShipNotation(Notation):
    def read(self, typed: str) -> str:
        kind, figure = hand_parts(typed)
        return f"cargo-{figure}" if figure and kind in ("", "ladung", "fracht") else typed

    def keys(self, hand: str) -> tuple[Key, ...]:
        return (Key(hand_parts(hand).figure, "keypad.cargo"),)
