"""Clocks that a test can wind forward."""

import asyncio
from dataclasses import dataclass

from kermis_server.clock import LoopClock


@dataclass(eq=False)
class Alarm:
    clock: "ManualClock"
    at: int
    callback: object

    def cancel(self):
        self.clock.alarms.pop(self, None)


class ManualClock:
    """Stands still until it is told to skip."""

    def __init__(self):
        self.alarms = {}
        self._skipped = 1_000_000

    def now_ms(self):
        return self._skipped

    def call_later(self, delay_ms, callback):
        alarm = Alarm(self, self.now_ms() + delay_ms, callback)
        self.alarms[alarm] = None
        return alarm

    def skip(self, seconds):
        """Rings every alarm on the way, each at its own time."""
        target = self.now_ms() + round(1000 * seconds)
        while (alarm := min(self.alarms, key=lambda alarm: alarm.at, default=None)) and alarm.at <= target:
            self._skipped += max(0, alarm.at - self.now_ms())
            alarm.cancel()
            alarm.callback()
        self._skipped += max(0, target - self.now_ms())

    def sleep(self, seconds):
        """As a machine does: the time passes at once, and only then do the alarms ring."""
        self._skipped += round(1000 * seconds)
        self.skip(0)


class SkippingClock(ManualClock):
    """Runs by itself, and can skip as well."""

    def __init__(self):
        super().__init__()
        self._real = LoopClock()
        self._loop = asyncio.get_running_loop()

    def now_ms(self):
        return self._real.now_ms() + self._skipped

    def call_later(self, delay_ms, callback):
        alarm = super().call_later(delay_ms, callback)
        self._arm(alarm)
        return alarm

    def skip(self, seconds):
        super().skip(seconds)
        for alarm in self.alarms:
            self._arm(alarm)

    def _arm(self, alarm):
        self._loop.call_later((alarm.at - self.now_ms()) / 1000, self._ring, alarm)

    def _ring(self, alarm):
        if alarm in self.alarms:
            alarm.cancel()
            alarm.callback()
