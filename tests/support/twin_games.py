"""The two games for the second referee, which takes its house rules and presets from the rules page."""

from collections import Counter

from tests.support.rules_page import HOUSE_RULES, PRESETS
from tests.support.twin import Twin, subsets, text, without


class BarDiceTwin(Twin):
    GAME, DICE = "bar-dice", 5
    TURN_RULES = ("ace", "point-lock", "five-aces")

    def __init__(self, players, rules, first=None):
        super().__init__(players, rules, first)
        self.horses = Counter()

    def hand(self, dice, kept, throws):
        if self.rules["ace"] == "needed" and 1 not in dice:
            return None
        if self.rules["five-aces"] == "top" and dice.count(1) == 5:
            return "five-aces"
        locked = set(kept) - {1} if self.rules["point-lock"] == "on" else None
        return max(f"{dice.count(1) + dice.count(face)}{face}" for face in locked or range(2, 7))

    def keeps(self, dice, kept, throws, limit):
        return {
            keep
            for keep in (tuple(sorted(kept + more)) for more in subsets(without(dice, kept)))
            if len(keep) < 5
            and (not keep or 1 in keep or self.rules["ace"] == "optional")
            and (len(set(keep) - {1}) <= 1 or self.rules["point-lock"] == "off")
        }

    def covers(self, throw):
        return [False]

    def strength(self, hand, throws):
        return (99 if hand == "five-aces" else int(hand), -throws)

    def leaders(self):
        hands = [(self.strength(turn.hand, turn.throws), turn) for turn in self.turns if turn.hand]
        best = max((strength for strength, _ in hands), default=None)
        return [turn for strength, turn in hands if strength == best]

    def limit(self):
        if self.rules["flop"] == "always":
            return 1
        if self.rules["flop"] == "on" and len(self.playing) > 2:
            return 1
        setters = {"leader": self.leaders(), "opener": self.turns, "none": []}[self.rules["limit"]]
        return setters[0].throws if setters else 3

    def may_stand(self, hand, throws):
        leaders = self.leaders()
        if hand is None or not leaders:
            return hand is not None
        mine, lead = self.strength(hand, throws), self.strength(leaders[0].hand, leaders[0].throws)
        return mine > lead or (mine == lead and self.rules["ties"] == "again")

    def settle(self):
        leaders = self.leaders()
        if not leaders or (len(leaders) > 1 and self.rules["ties"] == "again"):
            self.open_round(self.order[0])
            return {"winner": None}
        winner = leaders[0].player
        if len(self.playing) > 2:
            self.playing.remove(winner)
        else:
            (beaten,) = set(self.playing) - {winner}
            self.horses[beaten] += 1
            if self.horses[beaten] * 2 > int(self.rules["final"]):
                self.loser = beaten
        queue = self.order[::-1] if self.rules["opener"] == "hammer" else self.clockwise(winner)[1:]
        self.open_round(next(name for name in queue if name in self.playing))
        return {"winner": winner}


class SchockTwin(Twin):
    GAME, DICE = "schock", 3
    TURN_RULES = ("keep", "take-back", "street", "bock", "sixes", "jule", "high-221")

    def __init__(self, players, rules, first=None):
        if first is None and rules["loading"] != "off":
            first = players[0]
        super().__init__(players, rules, first)
        self.tokens = dict.fromkeys(players, 0)
        self.half_losers = []
        self.rounds_of_the_half = 0

    def hand(self, dice, kept, throws):
        low, middle, high = dice
        counts = {"first-throw": throws == 1, "one-throw": not kept, "built": True}
        if middle == 1:
            return "schock-aus" if high == 1 else f"schock-{high}"
        if dice == (1, 2, 4) and self.rules["jule"] == "on":
            return "jule"
        if dice == (1, 2, 2) and self.rules["high-221"] != "off":
            return "high-221"
        if low == high and counts[self.rules["bock"]]:
            return f"bock-{low}"
        if (middle, high) == (low + 1, low + 2) and counts[self.rules["street"]]:
            return f"street-{text(dice)}"
        return text(dice)[::-1]

    def keeps(self, dice, kept, throws, limit):
        fresh = without(dice, kept)
        # Each way to treat the sixes: the ones that it makes, and the sixes that it uses up.
        turnings = [((), ())]
        for sixes in range(2, fresh.count(6) + 1):
            allowed = {"off": False, "on": True, "first-throw": throws == 1, "per-throw": limit - throws >= sixes - 1}
            if allowed[self.rules["sixes"]]:
                turnings.append(((1,) * (sixes - 1), (6,) * sixes))
        stays = subsets(kept) if self.rules["take-back"] == "on" else {kept}
        keeps = {
            tuple(sorted(stay + ones + more))
            for stay in stays
            for ones, used in turnings
            for more in subsets(without(fresh, used))
        }
        return {keep for keep in keeps if len(keep) < 3 and (set(keep) <= {1} or self.rules["keep"] == "any")}

    def covers(self, throw):
        if self.rules["cover"] == "choice":
            return [self.turns[0].covered and throw == self.limit()] if self.turns else [False, True]
        return {
            "off": [False],
            "last": [throw == self.limit()],
            "third": [throw == 3],
            "free": [False, True],
            "free-last": [True] if throw == self.limit() else [False, True],
        }[self.rules["cover"]]

    def limit(self):
        if self.rules["loading"] == "first-round" and self.rounds_of_the_half == 0:
            return 1
        if self.rules["loading"] == "stack" and self.stack():
            return 1
        return self.turns[0].throws if self.turns and self.rules["limit"] == "opener" else 3

    def may_stand(self, hand, throws):
        return True

    def rank_and_price(self, hand):
        kind, _, faces = hand.partition("-")
        if hand == "schock-aus":
            return (7, 0), {"7": 7, "8": 8}.get(self.rules["aus"])
        if hand == "high-221":
            return (6, 0), int(self.rules["high-221"])
        if hand == "jule":
            return (5, 0), 7
        if hand == "schock-2" and self.rules["bock-over-schock-2"] == "on":
            return (2.5, 0), 2
        if kind.isdigit():
            return (1, int(kind)), 1
        level, price = {"schock": (4, int(faces)), "bock": (3, 3), "street": (2, 2)}[kind]
        return (level, int(faces)), price

    def settle(self):
        def merit(turn):
            quickness = -turn.throws if self.rules["ties"] == "fewer-throws" else 0
            return self.rank_and_price(turn.hand)[0], quickness, -self.order.index(turn.player)

        ranked = sorted(self.turns, key=merit, reverse=True)
        winner, loser = ranked[0].player, ranked[-1].player
        before = self.tokens[loser]
        self.pay(winner, loser, [turn.hand for turn in ranked])
        result = {"winner": winner, "loser": loser, "paid": self.tokens[loser] - before, "tokens": dict(self.tokens)}
        self.rounds_of_the_half += 1
        if self.tokens[loser] == int(self.rules["tokens"]):
            self.lose_half(loser)
            return result
        if not self.stack():
            self.playing = [name for name in self.playing if self.tokens[name]]
        openers = {
            "loser": loser,
            "most-tokens": loser if self.stack() else max(self.clockwise(loser), key=self.tokens.get),
            "after-loser": next(name for name in self.clockwise(loser)[1:] if name in self.playing),
        }
        self.open_round(openers[self.rules["opener"]])
        return result

    def stack(self):
        return int(self.rules["tokens"]) - sum(self.tokens.values())

    def pay(self, winner, loser, hands):
        price = next(filter(None, (self.rank_and_price(hand)[1] for hand in hands)), 0)
        if hands[0] == "schock-aus" and self.rules["aus"] == "all":
            self.tokens = {**dict.fromkeys(self.players, 0), loser: int(self.rules["tokens"])}
        elif self.stack():
            self.tokens[loser] += min(price, self.stack())
        else:
            price = min(price, self.tokens[winner])
            self.tokens[winner] -= price
            self.tokens[loser] += price

    def lose_half(self, loser):
        if self.rules["halves"] == "1" or loser in self.half_losers:
            self.loser = loser
            return
        self.half_losers.append(loser)
        self.rounds_of_the_half = 0
        self.tokens = dict.fromkeys(self.players, 0)
        self.playing = list(self.half_losers if len(self.half_losers) == 2 else self.players)
        self.open_round(loser)


TWINS = {"bar-dice": BarDiceTwin, "schock": SchockTwin}


def make_twin(game, players, preset="classic", house=None, first=None):
    defaults = {rule: values[0] for rule, values in HOUSE_RULES[game].items()}
    rules = defaults | PRESETS[game][preset] | (house or {})
    return TWINS[game](players, rules, first)
