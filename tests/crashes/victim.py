"""The server, as a process that is killed, stopped and started again on one port."""

import asyncio
import json
import os
import signal
import socket
import subprocess

from kermis_client.connection.clock import local_ms
from tests.crashes.downtime import Gap
from tests.crashes.patience import Fault, until_none_left
from tests.support.packs import write_pack
from tests.support.processes import BIN, run

_FLAGS = ("--host", "127.0.0.1", "--no-discovery", "--countdown-seconds", "0.1", "--restart-seconds", "0.2")


class Victim:
    """Use it with `with`. Unlike `ServerProcess` it does not wait for a start, so it can be killed during one."""

    def __init__(self, folder):
        self.gaps = []
        self._data, self._packs, self._log = folder / "data", write_pack(folder / "packs"), folder / "server.log"
        # Bound but never listening, so that no other program is handed the port between two lives.
        self._reservation = socket.socket()
        self._reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reservation.bind(("127.0.0.1", 0))
        self.port = self._reservation.getsockname()[1]

    def __enter__(self):
        self._start()
        return self

    def __exit__(self, *exception):
        self._kill()
        self._reservation.close()

    async def restart(self, *, within_seconds=None):
        """Kills it and starts it again. Returns when it listens, or after `within_seconds` whether it does or not."""
        self.require_alive()
        self._kill()
        killed_ms = refused_ms = local_ms()
        self._start()

        def silence():
            nonlocal refused_ms
            self.require_alive()
            asked_ms = local_ms()
            if self._is_listening():
                return []
            refused_ms = asked_ms
            is_time_up = within_seconds is not None and asked_ms - killed_ms > 1000 * within_seconds
            return [] if is_time_up else [f"port {self.port} refuses connections"]

        await until_none_left("the server to listen", silence)
        self.gaps.append(Gap("kill", killed_ms, refused_ms))

    async def stop_for(self, seconds):
        self.require_alive()
        self._process.send_signal(signal.SIGSTOP)
        os.waitpid(self._process.pid, os.WUNTRACED)  # noqa: ASYNC222 (the gap begins only once the signal has landed)
        stopped_ms = local_ms()
        await asyncio.sleep(seconds)
        self.gaps.append(Gap("stop", stopped_ms, local_ms()))
        self._process.send_signal(signal.SIGCONT)

    def require_alive(self):
        if (status := self._process.poll()) is not None:
            raise Fault(f"The server ended by itself, with {status}:\n{self._read_log()[-2000:]}")

    def logged_faults(self):
        _, *tracebacks = self._read_log().split("Traceback")
        return (
            [f"The server logged {len(tracebacks)} tracebacks. The first{tracebacks[0][:3000]}"] if tracebacks else []
        )

    def stored_matches(self):
        """As `kermis-server export` gives them, oldest first."""
        export = run("kermis-server", "export", "--format", "json", "--data", self._data)
        if export.returncode:
            raise Fault(f"The results cannot be exported: {export.stderr}")
        return json.loads(export.stdout)

    def _start(self):
        flags = [*_FLAGS, "--port", str(self.port), "--data", self._data, "--packs", self._packs]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen([BIN / "kermis-server", *flags], stdout=log, stderr=log)

    def _kill(self):
        self._process.kill()
        self._process.wait()

    def _is_listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def _read_log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")
