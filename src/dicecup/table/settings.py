"""What a table plays, and how."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from dicecup.errors import DicecupError
from dicecup.games.catalogue import departures, resolve_rules, rulebook
from dicecup.games.rules import CLASSIC, Rules
from dicecup.names import is_longer_than, is_printable

MAX_STAKE_LENGTH = 40
TIMER_SECONDS = range(5, 601)

DiceKind = Literal["virtual", "real", "tally"]
Word = Annotated[str, Meta(max_length=64)]


class Settings(Struct, frozen=True):
    """`house` holds every house rule's value. An empty `stake` is a round, and a `timer` of 0 is off.

    With `per_head`, the loser owes the stake once for each player.
    """

    game: str
    rules: str
    house: dict[str, str]
    dice: DiceKind = "virtual"
    stake: str = ""
    coach: bool = False
    timer: int = 0
    locked: bool = False
    together: bool = False
    loser_opens: bool = False
    per_head: bool = False

    def __post_init__(self) -> None:
        """What an earlier release stored lacks the house rules that came later."""
        for rule in rulebook(self.game).house_rules:
            self.house.setdefault(rule.name, rule.default)

    @property
    def in_force(self) -> Rules:
        return resolve_rules(self.game, self.rules, self.house)


class SettingsChange(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What is left out stays, but a new `game` or `rules` starts from that preset; `house` replaces the house rules."""

    game: Word | None = None
    rules: Word | None = None
    house: Annotated[dict[Word, Word | int | bool], Meta(max_length=64)] | None = None
    dice: DiceKind | None = None
    stake: str | None = None
    coach: bool | None = None
    timer: int | None = None
    locked: bool | None = None
    together: bool | None = None
    loser_opens: bool | None = None
    per_head: bool | None = None


def first_settings(change: SettingsChange) -> Settings:
    rules = resolve_rules(change.game or "")
    return changed(Settings(rules.game, rules.preset, dict(rules.house)), change)


def changed(settings: Settings, change: SettingsChange) -> Settings:
    game = settings.game if change.game is None else change.game
    same_preset = game == settings.game and change.rules is None
    preset = settings.rules if same_preset else CLASSIC if change.rules is None else change.rules
    house = departures(settings.in_force) if same_preset and change.house is None else change.house
    rules = resolve_rules(game, preset, house)
    given = {name: value for name in Settings.__struct_fields__ if (value := getattr(change, name)) is not None}
    given |= {"game": game, "rules": preset, "house": dict(rules.house)}
    if change.stake is not None:
        given["stake"] = _clean_stake(change.stake)
    if change.timer and change.timer not in TIMER_SECONDS:
        raise DicecupError("timer-range", least=TIMER_SECONDS[0], most=TIMER_SECONDS[-1])
    return structs.replace(settings, **given)


def _clean_stake(stake: str) -> str:
    stake = stake.strip()
    if is_longer_than(stake, MAX_STAKE_LENGTH) or not is_printable(stake):
        raise DicecupError("bad-stake", longest=MAX_STAKE_LENGTH)
    return stake
