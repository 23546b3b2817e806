"""`dicecup verify`: were the dice fair?"""

import re
from typing import TYPE_CHECKING, Annotated

import typer

from dicecup.cli.options import Language, RecordFile
from dicecup.errors import DicecupError
from dicecup.words import DEFAULT_LANGUAGE, say

if TYPE_CHECKING:
    from dicecup.record import Record

FAIR, UNFAIR, NOTHING_TO_VERIFY = 0, 1, 3


def verify(
    file: RecordFile,
    commitment: Annotated[
        str | None, typer.Option(metavar="HEX", help="The commitment that your phone saw before the game.")
    ] = None,
    language: Language = DEFAULT_LANGUAGE,
) -> None:
    """Check that a record's dice follow from its commitment.

    Exits 0 if they do, 1 if they do not, and 3 if there is nothing to verify.
    """
    from dicecup.cli.files import load_records

    wanted = None if commitment is None else commitment.strip().lower()
    if wanted is not None and not re.fullmatch("[0-9a-f]{64}", wanted):
        raise DicecupError("bad-commitment")
    records = list(load_records(file))
    statuses = [_check(number, record, language) for number, record in enumerate(records, 1)]
    if UNFAIR in statuses:
        raise typer.Exit(UNFAIR)
    if wanted and any(record.proof for record in records):
        checked = zip(records, statuses, strict=True)
        statuses = [status for record, status in checked if record.proof and record.proof.commitment == wanted]
        if not statuses:
            print(say("verify.other-commitment", language))
            raise typer.Exit(UNFAIR)
    raise typer.Exit(FAIR if FAIR in statuses else NOTHING_TO_VERIFY)


def _check(number: int, record: "Record", language: str) -> int:
    from dicecup.table.fair import commitment_to, face_counts, first_unfair_step

    def tell(status: int, key: str, **facts: object) -> int:
        print(say(key, language, number=number, **facts))
        return status

    proof = record.proof
    if proof is None:
        return tell(NOTHING_TO_VERIFY, "verify.no-commitment")
    if proof.seed is None:
        return tell(NOTHING_TO_VERIFY, "verify.no-seed")
    if commitment_to(proof.seed) != proof.commitment:
        return tell(UNFAIR, "verify.wrong-seed")
    if (step := first_unfair_step(record.game, proof)) is not None:
        return tell(UNFAIR, "verify.wrong-dice", line=record.step_lines[step])
    return tell(FAIR, "verify.fair", dice=sum(face_counts(record.game)), commitment=proof.commitment)
