"""Schock's house rules and presets. Records name presets, so a preset never changes its meaning."""

from dicecup.games.rules import CLASSIC, HouseRule, Rulebook

_STAMMTISCH = {
    "halves": "2",
    "aus": "all",
    "keep": "any",
    "street": "one-throw",
    "bock": "one-throw",
    "sixes": "on",
    "cover": "last",
}

RULEBOOK = Rulebook(
    "schock",
    house_rules=(
        HouseRule("tokens", tuple(str(tokens) for tokens in range(1, 31)), default="13"),
        HouseRule.of("halves", "1", "2"),
        HouseRule.of("aus", "uncounted", "all", "7", "8"),
        HouseRule.of("keep", "ones", "any"),
        HouseRule.of("take-back", "off", "on"),
        HouseRule.of("street", "first-throw", "one-throw", "built"),
        HouseRule.of("bock", "first-throw", "one-throw", "built"),
        HouseRule.of("sixes", "off", "on", "first-throw", "per-throw"),
        HouseRule.of("cover", "off", "last", "third", "choice", "free", "free-last"),
        HouseRule.of("limit", "opener", "none"),
        HouseRule.of("loading", "off", "first-round", "stack"),
        HouseRule.of("ties", "earlier", "fewer-throws"),
        HouseRule.of("jule", "off", "on"),
        HouseRule.of("high-221", "off", "7", "9"),
        HouseRule.of("bock-over-schock-2", "off", "on"),
        HouseRule.of("opener", "loser", "most-tokens", "after-loser"),
    ),
    presets={CLASSIC: {}, "stammtisch": _STAMMTISCH, "jule": _STAMMTISCH | {"jule": "on", "tokens": "15"}},
)
