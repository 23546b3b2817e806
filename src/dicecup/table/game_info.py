"""What the games say of themselves, so that a page can draw any of them. None of it depends on a table."""

from collections import ChainMap

from msgspec import Struct

from dicecup.games.catalogue import KINDS, RULEBOOKS, referee_for
from dicecup.games.dice import Dice
from dicecup.games.game import MIN_PLAYERS
from dicecup.games.notation import hand_parts
from dicecup.games.referee import Referee
from dicecup.games.rules import Rulebook, Rules
from dicecup.games.scoreboard import Look


class RuleInfo(Struct):
    name: str
    values: tuple[str, ...]
    default: str


class MarkInfo(Struct, omit_defaults=True):
    """Something that a seat collects. Its words are `mark.<name>`, by count.

    A `pile` is a number and a heap, a `track` has a pip for each, and a `badge` its `sign` for each.
    """

    name: str
    look: Look
    sign: str = ""


class FigureInfo(Struct):
    """What the first kept die of this face stands for: the words `figure.<name>`, and an SVG path of 24 by 24."""

    face: int
    name: str
    path: str


class GameInfo(Struct):
    """A preset lists the value of every house rule.

    `throws` is the most that a turn can have. Without `calls_throws`, a hand is called and shown without them.
    """

    game: str
    dice: int
    house_rules: list[RuleInfo]
    presets: dict[str, dict[str, str]]
    throws: int
    calls_throws: bool
    marks: list[MarkInfo]
    figures: list[FigureInfo]


class Games(Struct):
    games: list[GameInfo]


class Label(Struct, omit_defaults=True):
    """A `figure`, the key of some `words`, or both."""

    figure: str = ""
    words: str = ""


class HandNotation(Struct, omit_defaults=True):
    """`name` is the text of its words, with the figure as `faces`, or else the figure alone.

    `keys` are the taps that call the hand with real dice, each a large figure over its words. Hands share their first
    keys, and no hand's keys are the start of another's. Where players read the dice out, the hand's `dice` call it
    too, in any order; dice that could be two hands are the one whose `keys` they are.
    """

    hand: str
    name: Label
    keys: list[Label]
    dice: Dice = ()


class Notations(Struct):
    hands: list[HandNotation]


class HandInfo(Struct):
    hand: str
    dice: Dice
    price: int | None


class Hands(Struct):
    hands: list[HandInfo]


def all_games() -> Games:
    return Games([_game(book) for book in RULEBOOKS.values()])


def hands_of(rules: Rules) -> Hands:
    """The hands that can be thrown, best first, each with dice that make it. New rules take a moment."""
    turn = referee_for(rules).turn
    examples = ChainMap(*(dict(turn.possible_hands(throws)) for throws in range(1, turn.max_throws + 1)))
    thrown = (hand for hand in reversed(turn.hands) if hand in examples)
    return Hands([HandInfo(hand, examples[hand], turn.prices.get(hand)) for hand in thrown])


def notation_of(rules: Rules) -> Notations:
    """How each hand is shown and keyed in, worst first."""
    referee = referee_for(rules)
    return Notations([_notation(referee, hand) for hand in referee.turn.hands])


def _game(book: Rulebook) -> GameInfo:
    referee = referee_for(book.resolve())
    board = referee.score.scoreboard(referee.score.start(MIN_PLAYERS))
    return GameInfo(
        game=book.game,
        dice=referee.turn.dice,
        house_rules=[RuleInfo(*rule) for rule in book.house_rules],
        presets={preset: dict(book.resolve(preset).house) for preset in book.presets},
        throws=referee.turn.max_throws,
        calls_throws=referee.round.calls_throws,
        marks=[MarkInfo(*each.mark) for each in board.marks],
        figures=[FigureInfo(*figure) for figure in KINDS[book.game].figures],
    )


def _notation(referee: Referee, hand: str) -> HandNotation:
    kind, figure = hand_parts(hand)
    keys = [Label(*key) for key in referee.notation.keys(hand)]
    return HandNotation(hand, Label(figure, kind and f"hand.{kind}"), keys, referee.notation.dice(hand))
