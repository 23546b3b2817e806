"""Bar Dice's house rules and presets. Records name presets, so a preset never changes its meaning."""

from dicecup.games.play_down.house_rules import FINAL, OPENER, TIES
from dicecup.games.rules import CLASSIC, HouseRule, Rulebook

RULEBOOK = Rulebook(
    "bar-dice",
    house_rules=(
        HouseRule.of("limit", "leader", "opener", "none"),
        HouseRule.of("flop", "off", "on", "always"),
        HouseRule.of("ace", "needed", "optional"),
        HouseRule.of("point-lock", "off", "on"),
        HouseRule.of("five-aces", "56", "top"),
        TIES,
        FINAL,
        OPENER,
    ),
    presets={CLASSIC: {}, "tavern": {"flop": "on", "ties": "again", "opener": "hammer"}},
)
