"""Which of a workbook's sheets to read, when nobody has said."""

from collections import Counter
from collections.abc import Hashable, Iterator
from datetime import date

from dicecup.club.importing.game_names import is_no_dice_game
from dicecup.club.importing.games import Harvest
from dicecup.club.importing.layout import Layout
from dicecup.errors import DicecupError

_Entries = Counter[tuple[date, Hashable]]
_CAUSES = {"sheet-no-date": "no-date", "sheet-no-loser": "no-loser", "sheet-no-players": "no-players"}


def unfit_sheets(layouts: list[Layout]) -> Iterator[tuple[Layout, str]]:
    """Beside sheets of games, those of statistics, dues or addresses, each with the cause."""
    fit = [layout for layout in layouts if not layout.fault]
    plain = [layout for layout in fit if layout.names_losers]
    for layout in layouts if fit else []:
        # One that is laid out as the games are has a heading that is not known, and is asked about.
        is_alike = any(_differences(layout, other) == 1 for other in plain)
        if is_no_dice_game(layout.table.sheet or "") and len(fit) > 1:
            yield layout, "other-game"
        elif layout.fault and not is_alike and not (layout.names_losers and layout.fault.code not in _CAUSES):
            yield layout, _CAUSES.get(layout.fault.code, "unclear")
        elif layout.doubts and plain and not layout.names_losers and not layout.fault:
            yield layout, "unclear"


def _differences(layout: Layout, other: Layout) -> int | None:
    if len(layout.roles) != len(other.roles) or len(layout.roles) < 3:
        return None
    columns = [n for n, role in enumerate(layout.roles) if role != other.roles[n]]
    return len(columns) if all(layout.roles[n] == "unused" and layout.table.values[n] for n in columns) else None


def repeated_sheets(harvests: dict[str, Harvest]) -> dict[str, str]:
    """From each sheet whose games all stand on another too, to that one. Sheets that share only some are a doubt."""
    if len(harvests) < 2:
        return {}
    entries = {name: _entries(harvest) for name, harvest in harvests.items()}
    repeats: dict[str, str] = {}
    kept: dict[date, list[str]] = {}
    for name in sorted(entries, key=lambda name: -entries[name].total()):
        nights = {night for night, _ in entries[name]}
        others = sorted({other for night in nights for other in kept.get(night, [])})
        if whole := next((other for other in others if not entries[name] - entries[other]), None):
            repeats[name] = whole
            continue
        for other in others:
            shared = (entries[name] & entries[other]).total()
            on_shared_nights = sum(times for (night, _), times in entries[name].items() if other in kept.get(night, []))
            if 2 * shared > on_shared_nights:
                raise DicecupError("sheet-which-sheets", name=other, other=name, count=shared)
        for night in nights:
            kept.setdefault(night, []).append(name)
    return repeats


def _entries(harvest: Harvest) -> _Entries:
    entries: _Entries = Counter((game.night, (game.loser, frozenset(game.players))) for game in harvest.games)
    entries.update((fine.night, (fine.person, fine.amount)) for fine in harvest.fines)
    return entries
