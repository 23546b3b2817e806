"""A role for each column, from a known heading, a known person or unmistakable content. Any other is left in doubt."""

from collections.abc import Callable, Iterable
from itertools import islice

from dicecup.club.importing.dates import is_a_date, looks_like_date, night_in
from dicecup.club.importing.headings import meaning_of, person_in
from dicecup.club.importing.marks import has_digit, is_blank, is_count, is_mark_or_number, is_number, is_tick, mark_of
from dicecup.club.importing.player_lists import split_names
from dicecup.club.importing.proposal import Choices, Role
from dicecup.club.importing.tables import Table
from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, text_of

# From the kind of a heading to its role: where its column holds words, and where it holds ticks or numbers.
_Roles = dict[str, tuple[Role | None, Role | None]]
_ALWAYS: _Roles = {
    "time": ("time", "time"), "currency": ("currency", None), "id": ("id", "id"), "total": (None, "total"),
    "harmless": ("unused", "unused"), "row": ("unused", "unused"),
}  # fmt: skip
# A row is a game or a night, with its people in lists or in a column each.
_ACROSS: _Roles = _ALWAYS | {
    "loser": ("loser", None), "numbered": ("loser", None), "winner": ("winner", None), "sweep": (None, "sweep"),
    "first-half": ("first-half", None), "second-half": ("second-half", None), "feat": ("feat", "unused"),
    "players": ("players", "unused"), "others": ("others", None), "fellows": ("others", None),
    "guests": ("guests", None), "game": ("game", "unused"), "table": ("unused", "unused"), "score": (None, "score"),
    "aside": ("unused", "unused"),
}  # fmt: skip
# A row is about one person: on one night, or with a column for each night.
_DOWN: _Roles = _ALWAYS | {
    "loser": ("loser", "loser"), "numbered": (None, "night"), "winner": (None, "winner"), "players": (None, "players"),
    "game": ("game", "table"), "table": ("table", "table"), "score": (None, "score"), "fine": ("amount", "amount"),
    "amount": ("amount", "amount"), "paid": ("paid", "paid"), "reason": ("reason", "reason"), "kind": ("kind", "kind"),
}  # fmt: skip
_MAY_REPEAT = ("unused", "total", "feat", "night", "table", "winner", "others", "guests")
_NAMING: tuple[Role, ...] = ("loser", "winner", "first-half", "second-half", "players", "others", "guests", "name")
_SAMPLE = 200


class Roles:
    """What the `choices` say is taken first, so that the rest is proposed in their light.

    `strangers` are those of the columns in doubt that look like a person's, beside people who are known.
    """

    def __init__(self, table: Table, known_names: set[str], choices: Choices) -> None:
        self._table, self._choices = table, choices
        self._headings = [text_of(heading) for heading in table.headings]
        self._meanings = [meaning_of(heading) for heading in table.headings]
        self._common = [values.most_common(_SAMPLE) for values in table.values]
        chosen = {key_of(label): role for label, role in choices.columns.items()}
        self._roles = {n: chosen[key] for n, label in enumerate(table.labels) if (key := key_of(label)) in chosen}
        self.chosen, self.strangers = set(self._roles), list[int]()
        self._said = set(map(key_of, choices.people)) - known_names
        self._known = known_names | self._said
        self._known |= self._names_in(filter(self._holds_lists, self._headed("players", "fellows")))
        self._give("person", (n for n in self._headed() if self._is_known(n) and not self._holds_words(n)))
        self._give_date()
        self._give("name", [] if self._with("name") else self._name())
        if self._with("name") and not self._with("person", "others"):
            self._propose_down()
        else:
            self._propose_across()
        self._give("unused", (column for column in self._headed() if not self._common[column]))
        self.of_columns = [self._roles.get(column) for column in range(len(self._headings))]

    def _propose_down(self) -> None:
        for column, heading in enumerate(self._table.headings):
            goes_on = not text_of(heading) and self._roles.get(column - 1) == "night"
            if night_in(heading) or ((is_number(heading) or goes_on) and not self._holds_words(column)):
                self._give("night", [column])
        if self._with("night") or self._headed("numbered"):  # Beside the nights, these are the sheet's own sums.
            self._give("total", self._headed("loser", "score", "fine", "amount", "players", "winner"))
            self._give("unused", self._headed("aside"))
        elif self._headed("loser", "winner") or self._with("loser", "winner"):
            self._give("unused", self._headed("score"))
        elif self._choices.numbers not in (None, "fines", "payments") and not self._with("score"):
            self._give("score", self._headed("score", "amount", "fine")[:1])
        if self._headed("amount") and not self._headed("reason"):  # Beside it, "Fine" may say what for.
            self._give("reason", self._naming("fine")[:1])
        # Numbers that come again may say which rows are one game.
        counting = [n for n in self._headed("row") if any(times > 1 for _, times in self._common[n])]
        self._give_by_heading(_DOWN, counting)

    def _propose_across(self) -> None:
        losers, lists = self._naming("loser"), self._naming("players") or self._naming("name")
        is_halved = self._naming("first-half") and self._naming("second-half")
        finals = self._naming("final") + (self._naming("total") if is_halved else [])
        # After "Loser 1" and "Loser 2", a plain loser could be that of a third game, or of those two as halves.
        numbered = self._numbered(losers)
        unclear = losers + finals if numbered and max(losers + finals) not in numbered else []
        if not (unclear or self._with("loser")):
            self._give("loser", numbered + (losers or finals)[:1] or self._naming("numbered"))
            self._give("unused", finals if is_halved else [])
        # "Spieler 1" and "Spieler 2" are one list, as are columns with no heading, but a "Name" beside them is not.
        if not any(self._headings[column] for column in self._with("players")):
            self._give("players", self._numbered(lists) or [n for n in lists if self._is_like(n, lists[0])])
        if not self._with("players"):
            unheaded = [n for n in self._headed("") if self._holds_lists(n)]
            self._give("players", next(filter(self._has_loser, [self._naming("fellows"), *zip(unheaded)]), []))
        if self._with("loser") or self._naming("winner", "first-half"):
            self._give("unused", self._headed("score"))
        elif len(self._headed("score")) == len(self._with("players") + self._naming("others")) > 1:
            self._give("score", self._headed("score"))
        money = {kind: _DOWN[kind] for kind in ("paid", "reason", "kind") if self._with("amount")}
        ticked: _Roles = {"paid": (None, "paid" if self._choices.numbers == "fines" else "unused")}
        sums = [] if money else [column for column in self._headed("paid") if self._share(column, is_count)]
        self._give_by_heading(_ACROSS | ticked | money, unclear + sums + self._headed("score"))
        self._known |= self._names_in(self._with(*_NAMING))
        self._give_people()

    def _give_by_heading(self, roles: _Roles, but: list[int]) -> None:
        for column in self._headed(*roles):
            role = roles[self._meanings[column].kind][not self._holds_words(column)]
            if role and column not in but and self._common[column] and (role in _MAY_REPEAT or not self._with(role)):
                self._give(role, [column])

    def _give_date(self) -> None:
        headed = self._headed("date")
        dated = [n for n in headed if self._share(n, is_a_date) > 0]
        unknown = [n for n in self._headed("") if self._share(n, looks_like_date) > 0.5]
        has_other = self._table.day or self._choices.date or any(map(looks_like_date, self._table.headings))
        if not self._with("date"):
            self._give("date", (dated or (unknown if len(unknown) == 1 else []) or ([] if has_other else headed))[:1])
        # The others are the weekday, or when a form was sent. One with the very same heading could as well be it.
        twins = [column for column in dated if any(self._is_like(column, date) for date in self._with("date"))]
        self._give("unused", (column for column in headed if column not in twins))

    def _name(self) -> list[int]:
        """The one column of single names, in a table that has no other way to say who was there."""
        names = self._naming("name") or self._naming("players") or self._headed("name")
        if self._naming("name") and not self._numbered(names):
            names = names[:1] if self._table.is_own or self._share(names[0], self._is_list) <= 0.5 else []
        if not names and any(map(looks_like_date, self._table.headings)):
            return self._naming("")[:1]
        if len(names) != 1 or (self._naming("players") and self._holds_lists(names[0])):
            return []
        has_fellows = self._naming("others", "fellows", "winner") or self._with("players", "others", "person")
        has_losers = self._naming("loser", "final", "numbered", "first-half") or self._with("loser")
        return [] if has_fellows or (has_losers and self._naming("players") and not self._headed("table")) else names

    def _give_people(self) -> None:
        self._give("person", (n for n in self._headed() if self._is_known(n) and not self._holds_lists(n)))
        named = [n for n in self._headed("", "guests") if self._headings[n] and not is_number(self._headings[n])]
        unknown = sorted(n for n in named if self._common[n] and not self._holds_words(n))
        # To say who one of the strangers is does not make the others a question.
        if self._with(*_NAMING) or {key_of(self._headings[n]) for n in self._with("person")} & self._known - self._said:
            self.strangers = unknown if self._with("person") or not self._with("players", "others", "winner") else []
            return
        # Counts among ticks, or ticks among counts, are something else, such as the pot.
        counted, ticked = ({n for n in unknown if self._share(n, fits) > 0.5} for fits in (is_count, is_tick))
        odd = min(counted, ticked, key=len) if len(counted) != len(ticked) else counted | ticked
        if len(like := [column for column in unknown if column not in odd]) + len(self._with("person")) > 1:
            self._give("person", like)
            self.strangers = sorted(odd)

    def _has_loser(self, columns: Iterable[int]) -> bool:
        """Whether these columns name the loser of at least every other game."""
        found = [
            key_of(text_of(row[loser])) in {key_of(name) for n in columns for name in split_names(text_of(row[n]))}
            for row in islice(self._table.rows.values(), _SAMPLE)
            for loser in self._with("loser")
        ]
        return any(found) and 2 * sum(found) >= len(found)

    def _give(self, role: Role, columns: Iterable[int]) -> None:
        self._roles = dict.fromkeys(columns, role) | self._roles

    def _with(self, *roles: Role) -> list[int]:
        return sorted(column for column, role in self._roles.items() if role in roles)

    def _headed(self, *kinds: str) -> list[int]:
        """The free columns of these kinds, or of any; the best heading first."""
        fitting = [column for column, (kind, _) in enumerate(self._meanings) if kind in kinds or not kinds]
        free = [column for column in fitting if column not in self._roles]
        return sorted(free, key=lambda column: self._meanings[column].rank)

    def _naming(self, *kinds: str) -> list[int]:
        return [column for column in self._headed(*kinds) if self._common[column] and self._holds_words(column)]

    def _numbered(self, columns: list[int]) -> list[int]:
        return sorted(column for column in columns if has_digit(self._headings[column]))

    def _share(self, column: int, fits: Callable[[Cell], bool]) -> float:
        filled = [(cell, times) for cell, times in self._common[column] if not is_blank(cell)]
        return sum(times for cell, times in filled if fits(cell)) / max(sum(times for _, times in filled), 1)

    def _is_like(self, column: int, other: int) -> bool:
        return self._meanings[column] == self._meanings[other]

    def _is_known(self, column: int) -> bool:
        return key_of(person_in(self._headings[column])) in self._known and not self._table.is_own

    def _holds_words(self, column: int) -> bool:
        """Not ticks or numbers, unless somebody goes by such a name. One odd cell in two does not decide it."""
        if self._meanings[column].kind in ("", "guests") or self._is_known(column):
            name = mark_of(self._headings[column])
            return self._share(column, lambda cell: not is_mark_or_number(cell) and mark_of(cell) != name) > 0.5
        named = self._known.union(map(key_of, self._headings))
        figures = self._share(column, lambda cell: is_mark_or_number(cell) and mark_of(cell) not in named)
        return self._table.is_own or figures < 0.5 or (figures == 0.5 and self._meanings[column].kind != "score")

    def _holds_lists(self, column: int) -> bool:
        return self._share(column, self._is_list) >= 0.5

    def _is_list(self, cell: Cell) -> bool:
        return not is_number(cell) and len(split_names(text_of(cell), self._known)) > 1

    def _names_in(self, columns: Iterable[int]) -> set[str]:
        cells = (text_of(cell) for column in columns for cell, _ in self._common[column])
        return {key_of(name) for cell in cells for name in split_names(cell, self._known)}
