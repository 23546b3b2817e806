"""House rules: which ones a game has, and the values that a table has chosen."""

from collections.abc import Mapping
from typing import NamedTuple

from dicecup.errors import DicecupError
from dicecup.games.checks import require

CLASSIC = "classic"

RuleValue = str | int | bool


class HouseRule(NamedTuple):
    name: str
    values: tuple[str, ...]
    default: str

    @classmethod
    def of(cls, name: str, *values: str) -> "HouseRule":
        """A rule whose first value is its default."""
        return cls(name, values, values[0])

    def read(self, value: RuleValue) -> str:
        text = ("on" if value else "off") if isinstance(value, bool) else str(value).strip().lower()
        if text not in self.values:
            raise DicecupError("unknown-value", rule=self.name, value=str(value), valid=list(self.values))
        return text


class Rulebook(NamedTuple):
    """A game's house rules, and its presets as their differences from the defaults."""

    game: str
    house_rules: tuple[HouseRule, ...]
    presets: Mapping[str, Mapping[str, str]]

    def resolve(self, preset: str = CLASSIC, house: Mapping[str, RuleValue] | None = None) -> "Rules":
        require(preset, str, "rules")
        require(house or {}, Mapping, "house")
        if preset not in self.presets:
            raise DicecupError("unknown-preset", preset=preset, valid=list(self.presets))
        known = {rule.name: rule for rule in self.house_rules}
        values = {rule.name: rule.default for rule in self.house_rules} | dict(self.presets[preset])
        for name, value in (house or {}).items():
            if name not in known:
                raise DicecupError("unknown-rule", rule=str(name), valid=list(known))
            values[name] = known[name].read(value)
        return Rules(self.game, preset, tuple(values.items()))


class Rules(NamedTuple):
    """The rules in force: every house rule with its value, and the preset that they started from."""

    game: str
    preset: str
    house: tuple[tuple[str, str], ...]

    def value(self, rule: str) -> str:
        for name, value in self.house:
            if name == rule:
                return value
        raise DicecupError("unknown-rule", rule=str(rule), valid=list(dict(self.house)))
