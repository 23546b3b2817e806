"""What the service needs from the program that runs it. Time and secrets too, so that tests neither wait nor guess."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar

from dicecup.store import Store

Value = TypeVar("Value")


class RunJob(Protocol):
    async def __call__(self, job: Callable[[], Value], /) -> Value:
        """What the job returns or raises."""


class SolverWorker(Protocol):
    async def run(self, job: Callable[[], Value], charge: Callable[[float], None]) -> Value:
        """The answer to a job that pickles. `charge` is told its CPU seconds. Raises Unavailable if there is none."""


class SolverWorkers(NamedTuple):
    """Apart, so that advice never queues behind a review, nor a review behind a long solve."""

    advice: SolverWorker
    reviews: SolverWorker
    solves: SolverWorker


async def run_inline(job: Callable[[], Value]) -> Value:
    return job()


class InlineWorker:
    async def run(self, job: Callable[[], Value], charge: Callable[[float], None]) -> Value:
        return job()


@dataclass(frozen=True, slots=True)
class Runtime:
    """With the defaults, everything runs on the event loop and nobody is limited."""

    store: Store
    solver: SolverWorkers = field(default_factory=lambda: SolverWorkers(*[InlineWorker()] * 3))
    run_slow: RunJob = run_inline  # for work on what is in memory; if cancelled, it still ends only with its job
    run_capped: RunJob = run_inline  # for work on a stranger's file; the job and its answer pickle
    rate_limit: bool = False
    pace: float = 1.0  # scales the pauses of bots, turn timers and the wait for a missing player
    clock: Callable[[], float] = time.time
    new_seed: Callable[[], str] = secrets.token_hex
    longest_thought: float = 8.0  # seconds after which a bot plays by its rules of thumb, and not by the solver
