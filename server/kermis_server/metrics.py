"""What `GET /metrics` reports."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_LAG_BUCKETS = (0.001, 0.005, 0.02, 0.1, 0.5, 2.0)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.connections = Gauge("kermis_connections", "Open connections.", registry=registry)
        self.rooms = Gauge("kermis_rooms", "Open rooms.", registry=registry)
        self.moves = Counter("kermis_moves", "Accepted moves, those of bots included.", registry=registry)
        self.refusals = Counter("kermis_refusals", "Refusals, by error code.", ["code"], registry=registry)
        self.loop_lag = Histogram(
            "kermis_loop_lag_seconds",
            "How late the event loop ran a timer, sampled once a second.",
            buckets=_LAG_BUCKETS,
            registry=registry,
        )
