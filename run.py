"""Hosts a game or runs the tests from a clone, and first installs what that needs in .venv. It takes only Python.

    py run.py play [FLAGS]    `kermis host`, as in: py run.py play --bots 2
    py run.py test [FLAGS]    pytest, as in: py run.py test -k pig
    py run.py install GROUP   only installs: runtime, dev or web

Outside Windows, write python3 for py.
"""

# An old Python must get as far as being told that it is too old, so this file keeps to old syntax.
from __future__ import annotations

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = Path(os.environ.get("KERMIS_TEST_VENV") or ROOT / ".venv")  # under Wine, .venv is Linux's
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST_PYTHON = (3, 11)
REQUIREMENTS = {"runtime": "requirements.txt", "dev": "requirements-dev.txt", "web": "requirements-web.txt"}
"""Each group builds on those before it."""
IN_PARALLEL = ["--numprocesses", str(min(4, (os.cpu_count() or 1) + 1)), "--dist", "worksteal"]
"""One more than there are cores, since at any time some test is waiting."""
NEED_MORE_THAN_PYTHON = ["tests/firmware/test_bridge.py", "tests/web"]


def main(command: str = "", *flags: str) -> int | str | None:
    if command == "play":
        install("runtime")
        return _hand_over("-P", "-m", "kermis_client", "host", *flags)
    if command == "test":
        install("dev")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or hundreds of processes each compile Kermis afresh
        left_out = [f"--ignore={path}" for path in NEED_MORE_THAN_PYTHON]
        return _hand_over("-m", "pytest", "--quiet", *IN_PARALLEL, *left_out, *flags, folder=ROOT)
    if command == "install" and len(flags) == 1 and flags[0] in REQUIREMENTS:
        install(flags[0])
        return 0
    return __doc__


def install(wanted: str) -> None:
    """A stamp in .venv marks each group as installed, until its pins or the project's description change."""
    if not (PYTHON.exists() and (VENV / ".runtime").exists()):
        _create_venv()
    for group, requirements in REQUIREMENTS.items():
        stamp, pins = VENV / f".{group}", ROOT / requirements
        changed_at = max(source.stat().st_mtime for source in (pins, ROOT / "pyproject.toml"))
        if not stamp.exists() or stamp.stat().st_mtime < changed_at:
            print(f"Installing {requirements} in {VENV}", flush=True)
            _pip_install("--require-hashes", "--requirement", pins)
            if group == "runtime":
                _pip_install("--no-deps", "--editable", ROOT)
            stamp.touch()
        if group == wanted:
            return


def _create_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        advice = "py -3.11 run.py play" if sys.platform == "win32" else "make play PYTHON=python3.11"
        sys.exit(f"Kermis needs Python 3.11 or newer. Install one and name it, as in: {advice}")
    _set_up(sys.executable, "-m", "venv", VENV)
    for group in REQUIREMENTS:
        (VENV / f".{group}").unlink(missing_ok=True)


def _pip_install(*arguments: str | Path) -> None:
    _set_up(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *arguments)


def _set_up(*command: str | Path) -> None:
    if subprocess.call(command):
        sys.exit(f"Setting up {VENV} failed, for the reason above. It needs the internet the first time.")


def _hand_over(*arguments: str, folder: Path | None = None) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child, which must get the time to tidy up
    return subprocess.call([PYTHON, *arguments], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
