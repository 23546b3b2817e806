"""Fair dice: a seed that the table committed to, mixed with the phones' randomness. See docs/fair-dice.md."""

import hashlib
import hmac
import math
from collections.abc import Sequence

from dicecup.games.dice import FACES, Dice
from dicecup.games.game import Game
from dicecup.games.moves import gives_result
from dicecup.record import Proof

# 252 is the largest multiple of six that a byte can hold; higher bytes would favour the low faces.
_BIASED_BYTES = bytes(range(252, 256))
_FACE_OF_BYTE = bytes(byte % 6 + 1 for byte in range(256))
# Fair dice put a given face's count outside its range once in 600 tables, so any of the six once in 100.
_CHANCE_OUTSIDE = 0.01 / len(FACES)


def commitment_to(seed: str) -> str:
    return hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def fair_dice(seed: str, randomness: Sequence[str], throw: int, count: int) -> Dice:
    """The dice of a game's throw number `throw`, counted from 0, ascending."""
    faces, block = b"", 0
    while len(faces) < count:
        message = f"{','.join(randomness)}:{throw}:{block}".encode("ascii")
        faces += hmac.digest(bytes.fromhex(seed), message, "sha256").translate(_FACE_OF_BYTE, _BIASED_BYTES)
        block += 1
    return tuple(sorted(faces[:count]))


def first_unfair_step(game: Game, proof: Proof) -> int | None:
    """The index of the first step whose dice do not follow from the revealed seed."""
    assert proof.seed is not None
    throw = 0
    for index, step in enumerate(game.steps):
        # A call shows no dice, so it could hide any.
        if gives_result(step.move):
            return index
        if step.thrown:
            if step.thrown != fair_dice(proof.seed, proof.randomness, throw, len(step.thrown)):
                return index
            throw += 1
    return None


def face_counts(game: Game) -> tuple[int, ...]:
    thrown = [face for step in game.steps for face in step.thrown]
    return tuple(thrown.count(face) for face in FACES)


def fair_range(dice: int) -> tuple[int, int]:
    """The least and the most times that one face shows among this many fair dice, but for rare chance."""
    reach = 8 * math.isqrt(dice) // 2 + 8  # over ten standard deviations
    counts = range(max(0, dice // 6 - reach), min(dice, dice // 6 + reach) + 1)
    return _past_the_tail(dice, counts), _past_the_tail(dice, counts[::-1])


def _past_the_tail(dice: int, counts: range) -> int:
    tail = 0.0
    for count in counts:
        ways = math.lgamma(dice + 1) - math.lgamma(count + 1) - math.lgamma(dice - count + 1)
        tail += math.exp(ways + count * math.log(1 / 6) + (dice - count) * math.log(5 / 6))
        if tail > _CHANCE_OUTSIDE / 2:
            break
    return count
