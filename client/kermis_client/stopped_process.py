"""Going on after SIGSTOP. Textual takes every SIGCONT for the end of its own suspension, and starts a second reader."""

import asyncio

from textual.driver import Driver


def surviving_stops(driver: type[Driver]) -> type[Driver]:
    """A driver that lets go of the terminal before it takes it again. With two readers, quitting would hang."""

    class StoppableDriver(driver):  # type: ignore[valid-type, misc]
        _has_terminal = False

        def start_application_mode(self) -> None:
            super().start_application_mode()
            self._has_terminal = True

        def stop_application_mode(self) -> None:
            self._has_terminal = False
            super().stop_application_mode()

        def resume_application_mode(self) -> None:
            if self._has_terminal:  # not from within the signal's handler, which may have interrupted a write
                asyncio.get_running_loop().call_soon_threadsafe(self._take_terminal_again)
            else:
                super().resume_application_mode()

        def _take_terminal_again(self) -> None:
            """A shell may have changed its modes meanwhile."""
            if self._has_terminal:
                self.suspend_application_mode()
                self.resume_application_mode()
                self._app.refresh(layout=True)

    return StoppableDriver
