"""An import in the terminal: its flags as choices, its preview, and the flag that settles each doubt."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, get_args

import msgspec

from dicecup.club.importing.preview import Preview
from dicecup.club.importing.proposal import ALL_IN_DOUBT, Choices, MarkMeaning, Note, Role, SheetProposal
from dicecup.errors import DicecupError
from dicecup.sheets.grid import shown
from dicecup.words import explain, say, texts


def choices_of(
    plain: Mapping[str, object], columns: list[str], marks: list[str], people: list[str], skip: list[str]
) -> Choices:
    given = dict(plain)
    given["columns"] = _pairs("--column", "HEADING", columns, get_args(Role))
    given["marks"] = _pairs("--mark", "MARK", marks, get_args(MarkMeaning))
    given["people"] = _pairs("--person", "NAME", people)
    given["skip"] = skip
    for place in skip:
        if not place.rpartition(":")[2].isdecimal() and place != ALL_IN_DOUBT:
            raise DicecupError("sheet-choice", value=shown(place), flag="--skip", form="LINE|SHEET:LINE|all")
    return msgspec.convert(given, Choices)


def _pairs(flag: str, left: str, typed: list[str], valid: Sequence[str] = ()) -> dict[str, str]:
    pairs = {}
    for text in typed:
        name, sign, value = (part.strip() for part in text.rpartition("="))
        if not (sign and value) or (valid and value not in valid):
            raise DicecupError(
                "sheet-choice", value=shown(text), flag=flag, form=f"{left}={'|'.join(valid) or 'PERSON'}"
            )
        pairs[name] = value
    return pairs


def doubt_lines(facts: Mapping[str, Any], language: str) -> Iterator[str]:
    """From the facts of the refusal of a file that is in doubt."""
    yield from (doubt_line(Note(**problem), language) for problem in facts["problems"])
    if any(problem["code"] == "sheet-column" for problem in facts["problems"]):
        yield say("import.flag.roles", language, roles=get_args(Role))
    if facts["rows_in_doubt"] > 1:
        yield say("import.flag.skip-all", language, count=facts["rows_in_doubt"])


def doubt_line(doubt: Note, language: str) -> str:
    skips = [f"--skip {shlex.quote(str(place))}" for place in doubt.facts.get("skip", [])]
    facts = doubt.facts | {"flags": " ".join(skips)}
    ways = [doubt.code, *(way for way in ("skip", "column") if way in facts)]
    flags = [say(key, language, **facts) for way in ways if (key := f"import.flag.{way}") in texts(language)]
    return " ".join([explain(DicecupError(doubt.code, **doubt.facts), language), *flags])


def preview_lines(preview: Preview, language: str) -> Iterator[str]:
    def tell(key: str, **facts: object) -> str:
        return say(f"import.preview.{key}", language, **facts)

    if not preview.changes:
        yield tell("nothing")
    if preview.games:
        yield tell("games", count=preview.games, first=preview.first, last=preview.last)
    for game in preview.sample:
        yield f"  {game.night}  " + tell("game", loser=game.loser, players=game.players)
    if preview.games > len(preview.sample):
        yield "  …"
    for key, count in (("bookings", preview.bookings), ("known", preview.known * preview.changes)):
        if count:
            yield tell(key, count=count)
    for key, names in (("people", preview.new_people), ("sheets", preview.sheets)):
        if names:
            yield tell(key, names=names)
    yield from (tell("alike", name=name, other=other) for name, other in preview.alike.items())
    if preview.proposal:
        yield from _proposal_lines(preview.proposal, language)
    if preview.unused_columns:
        yield tell("unused", names=preview.unused_columns)
    for note in preview.notes:
        text = say(f"import.note.{note.code}", language, **note.facts)
        yield tell("in-sheet", sheet=note.facts["in_sheet"], note=text) if "in_sheet" in note.facts else text
    if preview.changes and preview.people:
        yield tell("afterwards")
    for person in preview.people if preview.changes else ():
        owes = str(Decimal(person.owes).scaleb(-preview.digits)).replace(".", say("sheet.decimal-mark", language))
        figures = [tell("losses", losses=person.losses, games=person.games)] * bool(person.games)
        figures += [tell("owes", sum=owes)] * bool(person.owes or preview.bookings or not figures)
        yield f"  {person.name}: {', '.join(figures)}"


def _proposal_lines(proposal: SheetProposal, language: str) -> Iterator[str]:
    def word(key: str) -> str:
        return say(f"import.{key}", language)

    roles: dict[Role | None, list[str]] = {}
    for column in proposal.columns:
        roles.setdefault(column.role, []).append(column.label)
    lists = {
        "columns": [f"{' | '.join(roles[role])} = {word(f'role.{role}')}" for role in roles if role != "unused"],
        "marks": [
            f"{shown(each.mark) or word('empty')} = {word(f'meaning.{each.meaning}')}" for each in proposal.marks
        ],
        "read-as": [f"{name} = {person}" for name, person in proposal.people.items()],
    }
    yield from (say(f"import.preview.{key}", language, names=names) for key, names in lists.items() if names)
    if proposal.numbers:
        yield say("import.preview.numbers", language, meaning=word(f"answer.numbers.{proposal.numbers}"))
    if proposal.encoding:
        yield say("import.preview.encoding", language, name=proposal.encoding)


def done_line(preview: Preview, language: str) -> str:
    key = "done" if preview.games else "done-bookings" if preview.bookings else "done-other"
    return say(f"import.preview.{key}", language, count=preview.games or preview.bookings)
