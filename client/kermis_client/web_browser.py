"""Opening a link in the machine's own browser."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

_OPEN = "import sys, webbrowser; webbrowser.open(sys.argv[1])"


def open_in_browser(link: str) -> None:
    """In a process that has no terminal, so that no browser can take this one over or print on it.

    Without TERM, `webbrowser` does not try a text browser either. Nothing tells whether a window has opened.
    """
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}

    def run() -> None:
        with suppress(OSError):
            subprocess.run(
                [sys.executable, "-I", "-c", _OPEN, link],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
                check=False,
            )

    threading.Thread(target=run, daemon=True).start()  # some browsers keep it waiting until they close
