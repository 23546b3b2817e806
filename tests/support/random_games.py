"""Seeded games under random house rules, played at random."""

from dicecup.games.catalogue import RULEBOOKS
from dicecup.games.game import new_game

AWKWARD_NAMES = [
    *("game", "abandoned", "keep", "players", "covered", "lifts 126", "123", "43 in 2", "?", "-", "game = schock"),
    *("Ben, Jr.", "a: b", "#1", 'Joe "Ace"', '"', '"Kim"', "“Jim”", "„Jen", "Bo”", "back\\slash", '\\"', "O'Brien"),
    *("O’Brien", "Jürgen 🍺", "Zoe\u0308", "<b>", "[bold]", "שרה", "半花", "⚀⚁", "Mary\u00a0Ann", "\ufeffBom", "=1+1"),
]


def random_table(rng, game, players=None):
    """The arguments of `new_game` for some table."""
    names = rng.sample(AWKWARD_NAMES, players or rng.choice([2, 2, 3, 3, 4, 5, 8]))
    share = rng.choice([0, 0.3, 1])
    book = RULEBOOKS[game]
    house = {rule.name: rng.choice(rule.values) for rule in book.house_rules if rng.random() < share}
    first = rng.choice([None, rng.choice(names)])
    return {"game": game, "players": names, "rules": rng.choice(list(book.presets)), "house": house, "first": first}


def random_dice(rng, count):
    """Loaded towards ones and sixes, so that rare hands and turned sixes come up."""
    return tuple(rng.choices([1, 1, 2, 3, 4, 5, 6, 6], k=count))


def random_positions(rng, table, calls=0.2):
    """Every position of one game, from before its first move to its end."""
    game = new_game(**table)
    yield game
    while not game.over:
        move = rng.choice((rng.random() < calls and game.calls) or game.legal)
        game = game.play(move, lambda count: random_dice(rng, count))
        yield game
