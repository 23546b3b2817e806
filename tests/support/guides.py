"""The rules under which a game's card and lesson are tried."""

from itertools import combinations, product

from dicecup.games.catalogue import RULEBOOKS, resolve_rules

_FEW = 5


def variations(game, changes=1):
    """Every preset, with up to so many house rules changed. Of a count, the lowest few and the highest are tried."""
    book = RULEBOOKS[game]
    settings = [[(rule.name, value) for value in {*rule.values[:_FEW], rule.values[-1]}] for rule in book.house_rules]
    houses = [
        house for size in range(changes + 1) for rules in combinations(settings, size) for house in product(*rules)
    ]
    return sorted({resolve_rules(game, preset, dict(house)) for preset, house in product(book.presets, houses)})
