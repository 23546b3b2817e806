"""T3: any hand may stand."""

from dicecup.games.play_down.round import PlayDownRound
from dicecup.games.round import TurnResult


class ThreesRound(PlayDownRound):
    def stand_from(self, lead: TurnResult | None) -> int:
        return 0
