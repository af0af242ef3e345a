"""The server that `kermis host` starts. It is a process of its own, so a stalled terminal freezes no room."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from kermis_protocol.address import Address
from kermis_protocol.errors import Refusal

_STOP_SECONDS = 5
_OWN_EXIT_CODES = (0, 1, 2, 15)  # the last is `kermis-server stop` on Windows


class ChildServer:
    """It stops when its standard input closes, which happens however this process ends."""

    def __init__(self, arguments: Sequence[str] = ()) -> None:
        self.address = Address("127.0.0.1")
        self.shared = ""
        """The address to give to friends."""
        self.data = ""
        self.password: str | None = None
        self.certificate: Path | None = None
        self.details: list[str] = []
        """What it added to its reason for not starting, such as a question file's first rows. A refusal is one line."""
        self._first_owner_key: str | None = None
        self._arguments = list(arguments)
        # Only this first time: a file that has been spoilt since must not keep a crashed server down.
        self._process = self._spawn(["--check-pack", *self._arguments])

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def has_crashed(self) -> bool:
        return self._process.poll() not in (None, *_OWN_EXIT_CODES)

    def owner_key(self) -> str | None:
        """As it is now, since it can be replaced. None once the server has gone: another may then have its port."""
        if not (self._first_owner_key and self.is_running):
            return None
        with suppress(OSError, ValueError):
            return (Path(self.data) / "owner.key").read_text(encoding="utf-8-sig").strip() or self._first_owner_key
        return self._first_owner_key

    def wait_until_ready(self) -> None:
        """Blocks. Raises `Refusal` with the server's own reason if it could not start."""
        assert self._process.stdout and self._process.stderr
        try:
            report = json.loads(self._process.stdout.readline())
        except ValueError:
            last_words, *self.details = _last_message(self._process.stderr.read()).split("\n")
            self.stop()
            raise Refusal("cannot_host", last_words or "The server stopped as soon as it had started.") from None
        self.address, self.shared, self.data = Address.parse(report["address"]), report["shared"], report["data"]
        self.password, self._first_owner_key = report["password"], report.get("owner_key")
        self.certificate = Path(report["certificate"]) if report["certificate"] else None

    def restart(self) -> None:
        """After a crash, on the same port."""
        self.stop()
        self._process = self._spawn([*self._arguments, "--port", str(self.address.port)])

    def detach(self) -> None:
        """Lets it live on after this process."""
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write("\n")
            self._process.stdin.close()

    def stop(self) -> None:
        with suppress(OSError):
            for pipe in (self._process.stdin, self._process.stdout, self._process.stderr):
                if pipe:
                    pipe.close()
        try:
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _spawn(self, arguments: Sequence[str]) -> subprocess.Popen[str]:
        # Away from the terminal, whose Ctrl+C or closing must not end a server that was left running.
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "kermis_server", "--child", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
            creationflags=flags,
        )


def _last_message(output: str) -> str:
    """The last line that is not indented, and those under it."""
    return re.split(r"\n(?=\S)", output.strip())[-1].removeprefix("Error: ")
