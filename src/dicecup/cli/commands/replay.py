"""`dicecup replay`: a written game, refereed."""

from collections.abc import Iterable

from dicecup.cli.console import make_console, print_json
from dicecup.cli.files import load_records
from dicecup.cli.options import Json, Language, RecordFile
from dicecup.record import Record, verdict
from dicecup.words import DEFAULT_LANGUAGE


def replay(file: RecordFile, as_json: Json = False, language: Language = DEFAULT_LANGUAGE) -> None:
    """Referee the games of a record, and say how each round went."""
    records = load_records(file)
    if as_json:
        for record in records:
            print_json(verdict(record.game) | ({"abandoned": True} if record.abandoned else {}))
    else:
        _tell(records, language)


def _tell(records: Iterable[Record], language: str) -> None:
    from rich.segment import Segment, Segments

    from dicecup.cli.terminal.story import Story

    console, story = make_console(), Story(language)
    for index, record in enumerate(records):
        lines = [[], [], *story.whole(record)] if index else list(story.whole(record))
        if console.color_system is None:
            # Rich has nothing to add here, and takes longer than the refereeing.
            print("\n".join("".join(text for text, _ in line) for line in lines))
        else:
            pieces = [piece for line in lines for piece in (*line, ("\n", ""))]
            console.print(Segments(Segment(text, console.get_style(style)) for text, style in pieces), crop=False)
