"""Keeps a connection's requests in their order when one of them has to wait."""

from collections import deque
from collections.abc import Callable

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import Request
from kermis_server.chores import NotYet

_MOST_WAITING = 200


class RequestQueue:
    __slots__ = ("_serve", "_waiting")

    def __init__(self, serve: Callable[[Request], None]) -> None:
        """`serve` may raise `NotYet`, and then gets that request again later."""
        self._serve = serve
        self._waiting: deque[Request] | None = None

    def submit(self, request: Request) -> None:
        """Raises `Refusal` if too many are waiting."""
        if self._waiting is None:
            try:
                self._serve(request)
            except NotYet as delay:
                self._waiting = deque([request])
                delay.then(self._go_on)
        elif len(self._waiting) < _MOST_WAITING:
            self._waiting.append(request)
        else:
            raise Refusal(ErrorCode.TOO_FAST, "The server is still busy with what you asked before. Wait for that.")

    def holds(self, kind: type[Request]) -> bool:
        return any(isinstance(request, kind) for request in self._waiting or ())

    def _go_on(self) -> None:
        try:
            while self._waiting:
                self._serve(self._waiting[0])
                self._waiting.popleft()
            self._waiting = None
        except NotYet as delay:
            delay.then(self._go_on)
