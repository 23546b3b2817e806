import asyncio
import os
import re
import time
from functools import partial

import psutil
import pytest

from dicecup.errors import DicecupError
from dicecup.jobs.capped import Caps, OverCap, run_capped
from dicecup.sheets.csv_file import read_csv


async def test_a_job_runs_elsewhere_and_leaves_no_process():
    pid = await run_capped(os.getpid)
    assert pid != os.getpid()
    while psutil.pid_exists(pid):
        await asyncio.sleep(0.01)


async def test_a_long_file_goes_there_and_back_whole():
    file = bytes(range(251)) * 12_000
    assert await run_capped(file.swapcase) == file.swapcase()


async def test_an_error_comes_back_whole():
    with pytest.raises(DicecupError) as raised:
        await run_capped(partial(read_csv, 'a,b\n1,"2\n3,4', "a,b"))
    assert (raised.value.code, raised.value.facts) == ("sheet-quote", {"line": 2})


@pytest.mark.slow
async def test_time_is_capped_even_inside_a_pattern():
    with pytest.raises(OverCap, match="file-needs-time"):
        await run_capped(partial(re.fullmatch, "(a+)+b", "a" * 60), Caps(cpu_seconds=1))


async def test_memory_is_capped():
    with pytest.raises(OverCap, match="file-needs-memory"):
        await run_capped(partial(list, range(10_000_000)), Caps(megabytes=100))


async def test_a_process_that_dies_is_an_error_like_any_other():
    with pytest.raises(DicecupError, match="file-reader-failed"):
        await run_capped(partial(os._exit, 1))


async def test_cancelling_ends_the_process():
    await run_capped(int)  # The first job also starts multiprocessing's own helper.
    before = set(psutil.Process().children())
    task = asyncio.create_task(run_capped(partial(time.sleep, 600)))
    while not (started := set(psutil.Process().children()) - before):
        await asyncio.sleep(0.01)
    task.cancel()
    while any(process.is_running() for process in started):
        await asyncio.sleep(0.01)
    assert task.cancelled()
