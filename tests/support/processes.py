"""The real commands, as processes. KERMIS_TEST_BIN names another installation's folder of commands to test."""

import os
import re
import subprocess
import sys
from pathlib import Path

BIN = Path(os.environ.get("KERMIS_TEST_BIN") or Path(sys.executable).parent)


def run(command, *arguments, **options):
    options.setdefault("input", "")
    return subprocess.run([BIN / command, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)


class ServerProcess:
    def __init__(self, data, *flags, port=0, within=(), **options):
        self.process = subprocess.Popen(
            [
                *within,
                BIN / "kermis-server",
                "--host",
                "127.0.0.1",
                "--port",
                str(port),
                "--data",
                data,
                *map(str, flags),
            ],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            **options,
        )
        self.log = ""
        while not (listening := re.search(r"Listening on wss?://127.0.0.1:(\d+)", self.log)):
            line = self.process.stdout.readline()
            assert line, f"the server did not start:\n{self.log}"
            self.log += line
        self.port = int(listening[1])

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.process.kill()
        self.wait()

    def wait(self):
        if not self.process.stdout.closed:
            with self.process.stdout:
                self.log += self.process.stdout.read()
        return self.process.wait()
