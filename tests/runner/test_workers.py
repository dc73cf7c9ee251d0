"""Worker processes end with the work that they were started for."""

import os
import signal
import subprocess
import sys
from multiprocessing import active_children

import pytest

from pot.bots.levels import Level
from pot.runner.matches import Fixture, play
from pot.runner.workers import processes

ORPHANING = """\
import os
from pot.runner.workers import processes
with processes(1) as pool:
    pool.submit(int).result()
    os._exit(0)
"""


def test_cancelling_in_the_middle_of_a_long_game_ends_its_workers():
    def cancel(done):
        assert done == 0
        raise InterruptedError

    with pytest.raises(InterruptedError):
        play(Fixture("tic-tac-toe", (Level("mcts", iterations=10**9),)), 2, jobs=2, progress=cancel)
    assert not active_children()


def test_workers_end_when_their_parent_is_killed():
    # The pipe reaches its end only once every process that holds it has gone.
    assert (
        subprocess.run([sys.executable, "-c", ORPHANING], stdout=subprocess.PIPE, timeout=60).returncode == 0
    )


def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting():
    with processes(1) as pool:
        answer = pool.submit(int, "7")
        [worker] = active_children()
        os.kill(worker.pid, signal.SIGINT)
        assert answer.result() == 7
