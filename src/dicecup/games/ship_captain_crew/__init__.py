"""Ship, Captain, Crew: five dice; man the ship, and the most cargo is safe."""

from pathlib import Path

from dicecup.games import play_down
from dicecup.games.play_down.house_rules import FINAL, OPENER, TIES
from dicecup.games.play_down.round import PlayDownRound
from dicecup.games.play_down.score import PlayDownScore
from dicecup.games.referee import Figure, GameKind, Referee
from dicecup.games.rules import CLASSIC, HouseRule, Rulebook, Rules
from dicecup.games.ship_captain_crew.notation import ShipNotation
from dicecup.games.ship_captain_crew.turn import CAPTAIN, CREW, SHIP, ShipTurn

RULEBOOK = Rulebook(
    "ship-captain-crew",
    house_rules=(HouseRule.of("cargo", "both", "either"), TIES._replace(default="again"), FINAL, OPENER),
    presets={CLASSIC: {}},
)
_FIGURES = (
    Figure(SHIP, "ship", "M2 16h20l-4 5H6zM12 16V2l8 11h-8M9 6l-5 7h5z"),
    Figure(
        CAPTAIN,
        "captain",
        "M3 6q9-6 18 0l-3 4H6zM5 10h14M12 6v1M7 11v4q0 6 5 6t5-6v-4M10 14v.1M14 14v.1M9.5 18q2.5-2 5 0",
    ),
    Figure(
        CREW, "crew", "M12 2a2 2 0 100 4 2 2 0 000-4M12 6v15M8 9h8M4 13q0 8 8 8t8-8M2 15l2-2 2.5 2M22 15l-2-2-2.5 2"
    ),
)


def _referee(rules: Rules) -> Referee:
    turn = ShipTurn(rules)
    return Referee(rules, turn, PlayDownRound(rules, turn), PlayDownScore(rules), ShipNotation())


KIND = GameKind(
    RULEBOOK,
    _referee,
    Path(__file__).parent,
    other_names=("654", "shipcaptainandcrew", "schiffkapitänmannschaft"),
    family_words=play_down.WORDS,
    figures=_FIGURES,
)
