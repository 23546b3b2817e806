"""The `key = value` lines that set a game up."""

import re
from collections.abc import Iterator, Sequence

from dicecup.errors import DicecupError
from dicecup.games.catalogue import KINDS, departures, rulebook
from dicecup.games.game import Game, start_game
from dicecup.games.rules import CLASSIC, Rules
from dicecup.record.lines import AtLine, HeaderLine, find_player, read_names, uncommented, word, write_name
from dicecup.record.model import Proof
from dicecup.record.text import excerpt

GAME = "game"
_TABLE_KEYS = (GAME, "players", "rules", "first")
_PROOF_KEYS = ("commitment", "randomness", "seed")
_BETWEEN_WORDS = re.compile(r"[-, ]")
_DIGEST = re.compile(r"[0-9a-f]{64}")
_RANDOMNESS = re.compile(r"[0-9a-f]{2,64}")

# For each key, its line and its value as typed.
Settings = dict[str, tuple[int, str]]


def game_named(typed: str) -> str:
    """The name of a game as it is written, from `Bar Dice`, `bardice` or another name that it goes by."""
    letters = _BETWEEN_WORDS.sub("", word(typed))
    named = (name for name, kind in KINDS.items() if letters in (name.replace("-", ""), *kind.other_names))
    return rulebook(next(named, excerpt(word(typed)))).game


def known_keys(game: str) -> list[str]:
    return [*_TABLE_KEYS, *(rule.name for rule in rulebook(game).house_rules), *_PROOF_KEYS]


def read_header(lines: Sequence[tuple[int, HeaderLine]], ends_at: int) -> tuple[Game, Proof | None]:
    """The game before its first move. The first line is `game =`; what is missing is reported at `ends_at`."""
    with AtLine(lines[0][0]):
        game = game_named(lines[0][1].value)
    settings = _settings(game, lines)
    rules = _rules(game, settings)
    if "players" not in settings:
        raise DicecupError("record-no-players", line=ends_at)
    return _seated(rules, settings), _proof(settings)


def header_lines(game: Game, proof: Proof | None) -> Iterator[str]:
    yield f"{GAME} = {game.rules.game}"
    yield f"players = {', '.join(map(write_name, game.players))}"
    if game.rules.preset != CLASSIC:
        yield f"rules = {game.rules.preset}"
    yield from (f"{rule} = {value}" for rule, value in departures(game.rules).items())
    if game.first is not None:
        yield f"first = {write_name(game.first)}"
    if proof:
        values = (proof.commitment, ", ".join(proof.randomness), proof.seed)
        yield from (f"{key} = {value}" for key, value in zip(_PROOF_KEYS, values, strict=True) if value)


def _settings(game: str, lines: Sequence[tuple[int, HeaderLine]]) -> Settings:
    known = known_keys(game)
    settings: Settings = {}
    for number, line in lines:
        if line.key not in known:
            raise DicecupError("record-unknown-key", line=number, key=excerpt(line.key), valid=known)
        if line.key in settings:
            raise DicecupError("record-repeated-key", line=number, key=line.key, before=settings[line.key][0])
        settings[line.key] = number, line.value
    return settings


def _rules(game: str, settings: Settings) -> Rules:
    book = rulebook(game)
    house = {}
    for rule in book.house_rules:
        if rule.name in settings:
            number, value = settings[rule.name]
            with AtLine(number):
                house[rule.name] = rule.read(excerpt(word(value)))
    number, preset = settings.get("rules", (0, CLASSIC))
    with AtLine(number):
        return book.resolve(excerpt(word(preset)), house)


def _seated(rules: Rules, settings: Settings) -> Game:
    number, listed = settings["players"]
    with AtLine(number):
        game = start_game(rules, read_names(listed))
    if "first" not in settings:
        return game
    number, named = settings["first"]
    with AtLine(number):
        names = read_names(named)
        if len(names) != 1 or not names[0]:
            raise DicecupError("record-one-first")
        first = find_player(names[0], game.players)
        if first is None:
            raise DicecupError("unknown-player", name=excerpt(names[0]), valid=list(game.players))
    return start_game(rules, game.players, first)


def _proof(settings: Settings) -> Proof | None:
    given = {key: _hex_values(key, *settings[key]) for key in _PROOF_KEYS if key in settings}
    if not given:
        return None
    if "commitment" not in given:
        key = next(iter(given))
        raise DicecupError("record-no-commitment", line=settings[key][0], key=key)
    return Proof(given["commitment"][0], given.get("randomness", ()), given["seed"][0] if "seed" in given else None)


def _hex_values(key: str, number: int, typed: str) -> tuple[str, ...]:
    values = tuple(value.strip() for value in uncommented(typed).lower().split(","))
    if key == "randomness":
        if not all(map(_RANDOMNESS.fullmatch, values)):
            raise DicecupError("record-bad-randomness", line=number)
    elif len(values) > 1 or not _DIGEST.fullmatch(values[0]):
        raise DicecupError("record-bad-digest", line=number, key=key)
    return values
