"""A club's results, by number and by night, with each person's count of games kept in step."""

from collections.abc import Iterator
from datetime import date

from dicecup.club.by_number import ByNumber
from dicecup.club.events import Source
from dicecup.club.nights import Period
from dicecup.club.results import Correction, Outcome, Result


class ResultBook:
    def __init__(self) -> None:
        self.results = ByNumber[Result]()
        self.unreviewed: set[int] = set()
        self.unread: set[int] = set()  # those whose halves are still only in their records
        self._last_id = 0
        self._by_night: dict[date, dict[int, Result]] = {}

    def nights(self, period: Period) -> list[date]:
        return sorted(night for night in self._by_night if night in period)

    def nights_played(self) -> list[date]:
        """Those with a game that counts."""
        return sorted(night for night, games in self._by_night.items() if not all(g.struck for g in games.values()))

    def results_on(self, night: date) -> list[Result]:
        """A night's results in the order in which they came in, struck ones too."""
        results = self._by_night.get(night, {})
        return [results[number] for number in sorted(results)]

    def counted(self, period: Period) -> Iterator[Result]:
        """The results that stand, oldest first."""
        return (result for night in self.nights(period) for result in self.results_on(night) if not result.struck)

    def add_result(self, outcome: Outcome, game: str | None, source: Source, struck: bool = False) -> Result:
        self._last_id += 1
        result = self.results[self._last_id] = Result(self._last_id, outcome, game, source, struck=struck)
        self._put_in(result)
        return result

    def remove_result(self, result: Result) -> None:
        self._take_out(result)
        self.unreviewed.discard(result.id)
        self.unread.discard(result.id)
        del self.results[result.id]

    def revise(self, result: Result, outcome: Outcome, struck: bool, at: float, note: str = "") -> None:
        """Changes a result, and leaves a trace."""
        self._take_out(result)
        if struck == result.struck:
            result.trace += (Correction(at, "corrected", result.outcome, note),)
        else:
            result.trace += (Correction(at, "struck" if struck else "restored", result.outcome, note),)
        result.outcome, result.struck = outcome, struck
        self._put_in(result)

    def rewrite(self, result: Result, versions: list[Outcome]) -> None:
        """Changes a result and its trace, as if they had always been so."""
        self._take_out(result)
        result.rewrite(versions)
        self._put_in(result)

    def _put_in(self, result: Result) -> None:
        self._by_night.setdefault(result.outcome.night, {})[result.id] = result
        if not result.struck:
            for person in result.outcome.players:
                person.games += 1

    def _take_out(self, result: Result) -> None:
        night = self._by_night[result.outcome.night]
        del night[result.id]
        if not night:
            del self._by_night[result.outcome.night]
        if not result.struck:
            for person in result.outcome.players:
                person.games -= 1
