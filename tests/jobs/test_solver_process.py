import asyncio
import os
import signal
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from dicecup.errors import Unavailable
from dicecup.jobs.solver_process import SolverProcess
from tests.support.logs import until

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")

ENDLESS = partial(time.sleep, 600)


@pytest.fixture
async def solver():
    with closing(SolverProcess(niceness=0, rests_after=0)) as solver:
        yield solver


def ask(solver, job, charge=lambda seconds: None):
    return asyncio.create_task(solver.run(job, charge))


async def queue_with_one_given_up(solver):
    """The process's id, a job that holds it, and those that wait behind that."""
    pid = await ask(solver, os.getpid)
    holding, *waiting = [ask(solver, job) for job in [ENDLESS, *[os.getpid] * 6]]
    await asyncio.sleep(0)
    given_up = waiting.pop(3)
    given_up.cancel()
    await asyncio.wait([given_up])
    return pid, holding, waiting


async def test_when_the_process_dies_a_new_one_does_the_jobs_that_wait(solver):
    pid, holding, waiting = await queue_with_one_given_up(solver)
    os.kill(pid, signal.SIGKILL)
    with pytest.raises(Unavailable):
        await holding
    pids = set(await asyncio.wait_for(asyncio.gather(*waiting), 60))
    assert len(pids) == 1 and pid not in pids


async def test_closing_ends_the_process_and_answers_everyone_who_waits(solver):
    pid, holding, waiting = await queue_with_one_given_up(solver)
    solver.close()
    answers = await asyncio.wait_for(asyncio.gather(holding, *waiting, return_exceptions=True), 60)
    assert [type(answer) for answer in answers] == [Unavailable] * 6
    await until(lambda: not psutil.pid_exists(pid))


async def test_a_job_that_is_given_up_is_charged_if_it_had_begun_and_otherwise_never_done(solver, tmp_path):
    charges = []
    begun, not_begun = (ask(solver, (tmp_path / name).touch, charges.append) for name in ("begun", "not begun"))
    await asyncio.sleep(0)
    begun.cancel()
    not_begun.cancel()
    await ask(solver, os.getpid)
    assert [file.name for file in tmp_path.iterdir()] == ["begun"]
    assert len(charges) == 1


async def test_a_job_after_a_rest_that_ended_one_nobody_waited_for_is_done(solver):
    pid = await ask(solver, os.getpid)
    given_up = ask(solver, ENDLESS)
    await asyncio.sleep(0)
    given_up.cancel()
    await asyncio.wait([given_up])
    solver.rest_if_idle()
    assert await ask(solver, os.getpid) != pid
