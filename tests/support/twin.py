"""A second referee, slow and obvious, written from the rules page alone. It shares no code with the package."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement


def text(dice):
    return "".join(map(str, sorted(dice)))


def without(dice, some):
    return tuple(sorted((Counter(dice) - Counter(some)).elements()))


def subsets(dice):
    return {some for size in range(len(dice) + 1) for some in combinations(sorted(dice), size)}


@dataclass
class Turn:
    player: str
    throws: int = 0
    kept: tuple = ()
    dice: tuple | None = None
    hand: str | None = None
    covered: bool = False
    hidden: bool = False
    called: bool = False


class Twin:
    """What both games share. `turns` are the round's finished turns, and `turn` is the next or the open one."""

    def __init__(self, players, rules, first=None):
        self.players, self.rules = list(players), rules
        self.rounds, self.loser = [], None
        self.playing = list(players)
        self.rolling_off, self.rolled = list(players), []
        if first is not None:
            self.open_round(first)

    def clockwise(self, start):
        seat = self.players.index(start)
        return self.players[seat:] + self.players[:seat]

    def open_round(self, opener):
        self.rolling_off = []
        self.order = [name for name in self.clockwise(opener) if name in self.playing]
        self.turns, self.turn = [], Turn(opener)

    @property
    def next_cup(self):
        return None if self.rolling_off or self.turn else next((turn for turn in self.turns if turn.hidden), None)

    @property
    def to_move(self):
        if self.loser:
            return None
        return self.rolling_off[len(self.rolled)] if self.rolling_off else (self.turn or self.next_cup).player

    def legal(self):
        if self.loser:
            return set()
        if self.rolling_off:
            return {"roll"}
        if self.next_cup:
            return {"lift"}
        turn = self.turn
        keeps = self.keeps(turn.dice, turn.kept, turn.throws, self.limit()) if turn.throws else {()}
        moves = {
            (f"keep {text(keep)}" if keep else "roll") + (" covered" if covered else "")
            for keep in keeps
            for covered in self.covers(turn.throws + 1)
        }
        return moves | {"stand"} if turn.throws and self.may_stand(turn.hand, turn.throws) else moves

    def calls(self):
        """Every call and every lift by its hand that is allowed now."""
        if self.loser or self.rolling_off:
            return set()
        if cup := self.next_cup:
            if cup.called:
                return {f"lift {hand}" for hand in self.reachable(cup.throws)}
            return {f"lift {self.hand(dice, cup.kept, cup.throws)}" for dice in self.outcomes(cup.kept)}
        if self.turn.throws:
            return set()
        limit = self.limit()
        counts = range(1, limit + 1)
        hands = [(hand, count) for count in counts for hand in self.reachable(count) - {None}]
        return (
            {f"call {hand} in {count}" for hand, count in hands if count == limit or self.may_stand(hand, count)}
            | {f"call covered in {count}" for count in counts if True in self.covers(count)}
            | ({"call nothing"} if any(not self.may_stand(hand, limit) for hand in self.reachable(limit)) else set())
        )

    def dice_wanted(self, move):
        """How many dice the move throws into the open."""
        if self.rolling_off:
            return 1
        if move == "lift":
            return self.DICE - len(self.next_cup.kept)
        if move.startswith(("stand", "call", "lift")) or move.endswith("covered"):
            return 0
        return self.DICE - sum(char.isdigit() for char in move)

    def play(self, move, thrown=()):
        verb, *words = move.split()
        if self.rolling_off:
            self.roll_off(thrown[0])
        elif verb == "lift":
            cup = self.next_cup
            cup.hand = words[0] if words else self.hand(tuple(sorted(cup.kept + thrown)), cup.kept, cup.throws)
            cup.hidden = False
            self.settle_if_done()
        elif verb == "call":
            self.turn.called = True
            self.turn.throws = int(words[2]) if words[1:] else self.limit()
            self.turn.covered = self.turn.hidden = words[0] == "covered"
            self.turn.hand = None if words[0] in ("nothing", "covered") else words[0]
            self.end_turn()
        elif verb == "stand":
            self.end_turn()
        else:
            self.throw(tuple(int(char) for char in move if char.isdigit()), thrown, "covered" in words)

    def roll_off(self, face):
        self.rolled.append(face)
        if len(self.rolled) == len(self.rolling_off):
            faces = dict(zip(self.rolling_off, self.rolled, strict=True))
            self.rolling_off, self.rolled = [name for name in faces if faces[name] == max(self.rolled)], []
            if len(self.rolling_off) == 1:
                self.open_round(self.rolling_off[0])

    def throw(self, kept, thrown, covered):
        turn = self.turn
        turn.throws, turn.kept, turn.dice = turn.throws + 1, kept, tuple(sorted(kept + thrown))
        turn.covered = turn.hidden = covered
        turn.hand = None if covered else self.hand(turn.dice, kept, turn.throws)
        if covered or turn.throws == self.limit():
            self.end_turn()

    def end_turn(self):
        self.turns.append(self.turn)
        self.turn = Turn(self.order[len(self.turns)]) if len(self.turns) < len(self.order) else None
        self.settle_if_done()

    def settle_if_done(self):
        if not self.turn and not self.next_cup:
            turns = [{"player": turn.player, "hand": turn.hand, "throws": turn.throws} for turn in self.turns]
            self.rounds.append({"turns": turns, **self.settle()})

    def outcomes(self, kept):
        thrown = combinations_with_replacement(range(1, 7), self.DICE - len(kept))
        return [tuple(sorted(kept + dice)) for dice in thrown]

    def reachable(self, throws):
        return _reachable(type(self), tuple((rule, self.rules[rule]) for rule in self.TURN_RULES), self.limit())[throws]

    def verdict(self):
        over = self.loser is not None
        return {"game": self.GAME, "over": over, "loser": self.loser, "to_move": self.to_move, "rounds": self.rounds}


@cache
def _reachable(kind, turn_rules, limit):
    """For each number of throws up to the limit, the hands that some legal turn makes."""
    twin = kind(["A", "B"], {"tokens": 13, "loading": "off", **dict(turn_rules)})
    hands, keeps = {}, {()}
    for throws in range(1, limit + 1):
        tables = [(dice, kept) for kept in keeps for dice in twin.outcomes(kept)]
        hands[throws] = {twin.hand(dice, kept, throws) for dice, kept in tables}
        if throws < limit:
            keeps = {keep for dice, kept in tables for keep in twin.keeps(dice, kept, throws, limit)}
    return hands
