"""What keeps other work from holding up the moves."""

import os
import sys
from time import sleep
from types import SimpleNamespace

import pytest
from twisted.internet.task import Clock

from pot_server import processes, tuning
from pot_server.processes import IdleProcess
from pot_server.server import SWEEP_SECONDS
from tests.serving import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle class")


@pytest.fixture
def idle():
    idle = IdleProcess("pot_server.club.hashing")
    yield idle
    idle.stop()


@on_linux
def test_an_idle_process_takes_only_idle_time_and_shares_the_servers_session(idle, monkeypatch):
    monkeypatch.setattr(processes, "_LEAST_SHARE", 0)
    pid = idle.run(lambda process: process.pid)
    assert (os.sched_getscheduler(pid), os.getsid(pid)) == (os.SCHED_IDLE, os.getsid(0))
    assert idle.run(lambda process: process.pid) == pid


@on_linux
def test_work_that_starves_is_done_by_an_ordinary_process(idle, monkeypatch):
    monkeypatch.setattr(processes, "_WATCH_SECONDS", 0.02)
    tried = []

    def exchange(process):
        tried.append(process)
        if os.sched_getscheduler(process.pid) == os.SCHED_IDLE:
            process.wait()  # It is asked nothing, so it gets no time.
        return process

    second = idle.run(exchange)
    assert second.poll() is None
    assert idle.run(exchange) is second
    assert tried[1:] == [second, second]
    eventually(lambda: tried[0].returncode is not None)


def test_everything_is_collected_only_when_more_links_have_ended_than_remain(monkeypatch):
    collected = []
    collector = SimpleNamespace(freeze=list, set_threshold=max, collect=lambda: collected.append(1))
    monkeypatch.setattr(tuning, "gc", collector)
    clock, server = Clock(), SimpleNamespace(lines=range(4000), lines_made=4000)
    tuning.collect_seldom(clock, server)
    counts = []
    for made in 4200, 8001, 8200:
        server.lines_made = made
        clock.advance(SWEEP_SECONDS)
        counts.append(len(collected))
    assert counts == [0, 1, 1]


@on_linux
def test_the_pipe_of_a_starved_process_stays_open_while_it_is_being_read(idle, monkeypatch):
    monkeypatch.setattr(processes, "_WATCH_SECONDS", 0.02)
    closed = []

    def exchange(process):
        if os.sched_getscheduler(process.pid) == os.SCHED_IDLE:
            process.wait()
            sleep(0.05)
            closed.append(process.stdout.closed)

    idle.run(exchange)
    eventually(lambda: closed)
    assert closed == [False]
