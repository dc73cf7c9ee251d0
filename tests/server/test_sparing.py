"""What keeps other work from holding up the moves."""

import os
import sys
from time import sleep
from types import SimpleNamespace

import pytest
from twisted.internet.task import Clock

from pot_server import collecting, errands
from pot_server.errands import Errand
from pot_server.server import SWEEP_SECONDS
from tests.serving import eventually

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has the idle class")


@pytest.fixture
def errand():
    errand = Errand("pot_server.club.hashing")
    yield errand
    errand.stop()


@on_linux
def test_an_errand_takes_only_idle_time_and_shares_the_servers_session(errand, monkeypatch):
    monkeypatch.setattr(errands, "_LEAST_SHARE", 0)
    pid = errand.run(lambda process: process.pid)
    assert (os.sched_getscheduler(pid), os.getsid(pid)) == (os.SCHED_IDLE, os.getsid(0))
    assert errand.run(lambda process: process.pid) == pid


@on_linux
def test_an_errand_that_starves_is_done_by_an_ordinary_process(errand, monkeypatch):
    monkeypatch.setattr(errands, "_WATCH_SECONDS", 0.02)
    tried = []

    def exchange(process):
        tried.append(process)
        if os.sched_getscheduler(process.pid) == os.SCHED_IDLE:
            process.wait()  # It is asked nothing, so it gets no time.
        return process

    second = errand.run(exchange)
    assert second.poll() is None
    assert errand.run(exchange) is second
    assert tried[1:] == [second, second]
    eventually(lambda: tried[0].returncode is not None)


def test_everything_is_collected_only_when_more_links_have_ended_than_remain(monkeypatch):
    collected = []
    collector = SimpleNamespace(freeze=list, set_threshold=max, collect=lambda: collected.append(1))
    monkeypatch.setattr(collecting, "gc", collector)
    clock, server = Clock(), SimpleNamespace(lines=range(4000), lines_made=4000)
    collecting.collect_seldom(clock, server)
    counts = []
    for made in 4200, 8001, 8200:
        server.lines_made = made
        clock.advance(SWEEP_SECONDS)
        counts.append(len(collected))
    assert counts == [0, 1, 1]


@on_linux
def test_a_starved_errands_pipe_stays_open_while_it_is_being_read(errand, monkeypatch):
    monkeypatch.setattr(errands, "_WATCH_SECONDS", 0.02)
    closed = []

    def exchange(process):
        if os.sched_getscheduler(process.pid) == os.SCHED_IDLE:
            process.wait()
            sleep(0.05)
            closed.append(process.stdout.closed)

    errand.run(exchange)
    eventually(lambda: closed)
    assert closed == [False]
