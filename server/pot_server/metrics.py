"""Prometheus metrics, on an address of their own. They are read when asked for, so a move pays nothing."""

from collections.abc import Iterator
from typing import Any

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from twisted.web.resource import Resource
from twisted.web.server import Site

from pot.protocol.invite import Endpoint
from pot_server.addresses import open_port
from pot_server.server import Server

_PULSE = 0.1


class Metrics(Resource, Collector):
    isLeaf = True

    def __init__(self, reactor: Any, server: Server, endpoint: Endpoint) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._reactor = reactor
        self._server = server
        self._registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        buckets = 0.002, 0.005, 0.01, 0.025, 0.1, 0.5, 2
        self._lag = Histogram(
            "pot_lag_seconds", "How late the server's timers ran", registry=registry, buckets=buckets
        )
        site = Site(self, timeout=10)  # type: ignore[no-untyped-call]
        self.port: int = open_port(reactor, endpoint, site).getHost().port
        self._pulse(reactor.seconds())

    def render_GET(self, request: Any) -> bytes:
        request.setHeader("Content-Type", CONTENT_TYPE_LATEST)
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        server = self._server
        tables, writer = server.tables, server.writer
        for name, about, value in (
            ("links", "Open connections", len(server.lines)),
            ("strangers", "Connections that have yet to show a secret", len(server.strangers)),
            ("tables", "Tables in memory", len(tables.rooms)),
            ("players", "People at tables", sum(len(room.clients) for room in tables.rooms.values())),
            ("package_bytes", "Memory taken by packages, roughly", tables.packages.size),
            ("free_disk_bytes", "Free on the data's disk", tables.free_disk()),
            ("relayed_bytes", "Carried by the relay today", server.relay.carried),
            ("healthy", "1 while moves can be stored", int(not writer.trouble)),
        ):
            yield GaugeMetricFamily(f"pot_{name}", about, value)
        for name, about, total in (
            ("entries", "Moves and other entries stored", writer.entries),
            ("commits", "Commits of the journals", writer.commits),
            ("commit_seconds", "Time that they took", writer.seconds),
            ("failed_commits", "Commits that failed", writer.failures),
        ):
            yield CounterMetricFamily(f"pot_{name}", about, total)

    def _pulse(self, due: float) -> None:
        now = self._reactor.seconds()
        self._lag.observe(max(0, now - due))
        self._reactor.callLater(_PULSE, self._pulse, now + _PULSE)
