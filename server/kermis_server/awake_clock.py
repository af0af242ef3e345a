"""Time that passes only while the server runs, so that a laptop's sleep costs no match, seat or room any of it."""

from collections.abc import Callable

from kermis_server.clock import Clock, Timer

_PULSE_MS = 200
_GAP_MS = 2000


class AwakeClock:
    """It looks at the real clock five times a second. A gap between two looks is left out, whatever caused it."""

    def __init__(self, real: Clock) -> None:
        self.on_wake: Callable[[int], None] = lambda gap_ms: None
        """Called after each gap, in a turn of the event loop of its own."""
        self._real = real
        self._looked_at = real.now_ms()
        self._slept_ms = 0
        self._pulse = real.call_later(_PULSE_MS, self._beat)

    def now_ms(self) -> int:
        now = self._real.now_ms()
        if (gap_ms := now - self._looked_at) > _GAP_MS:
            self._slept_ms += gap_ms
            self._real.call_later(0, lambda: self.on_wake(gap_ms))
        self._looked_at = now
        return now - self._slept_ms

    def call_later(self, delay_ms: int, callback: Callable[[], None]) -> Timer:
        if delay_ms <= _PULSE_MS:  # a gap takes so little off it that the cheaper timer will do
            return self._real.call_later(delay_ms, callback)
        return _AwakeTimer(self, self._real, delay_ms, callback)

    def close(self) -> None:
        self._pulse.cancel()
        self.on_wake = lambda gap_ms: None

    def _beat(self) -> None:
        self.now_ms()
        self._pulse = self._real.call_later(_PULSE_MS, self._beat)


class _AwakeTimer:
    """The event loop's own timers all go off after a gap, so this one sets itself again for what is left."""

    def __init__(self, awake: Clock, real: Clock, delay_ms: int, callback: Callable[[], None]) -> None:
        self._awake = awake
        self._real = real
        self._callback = callback
        self._due = awake.now_ms() + delay_ms
        self._timer = real.call_later(delay_ms, self._ring)

    def cancel(self) -> None:
        self._timer.cancel()

    def _ring(self) -> None:
        if (left_ms := self._due - self._awake.now_ms()) > 0:
            self._timer = self._real.call_later(left_ms, self._ring)
        else:
            self._callback()
