"""Runs run.py on a Windows build of Python under Wine: `python -m tests.windows.wine test tests/windows`.

That Python, Wine's own files and the virtual environment are kept in .wine. The source is the checkout's own.
"""

import os
import platform
import select
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".wine"
PYTHON = CACHE / "python" / "python.exe"
COMPILER = "x86_64-w64-mingw32-gcc"
PROGRAMS = {"wine": "Wine", COMPILER: "mingw-w64", "micromamba": "micromamba"}
ENVIRONMENT = {
    "WINEPREFIX": str(CACHE / "prefix"),
    "WINEDEBUG": "-all",
    # No offer to download .NET or a browser, no menu entries, and no debugger that waits after a crash.
    "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "LC_ALL": "C.UTF-8",  # Wine then keeps any file name, and has code page 1252
    "KERMIS_TEST_VENV": f"Z:{CACHE / 'venv'}",
}


def main(arguments: list[str]) -> int | str:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return "This needs Linux on x86-64. On Windows itself, run: py run.py test"
    if missing := [name for program, name in PROGRAMS.items() if not shutil.which(program)]:
        return (
            f"Install {' and '.join(missing)} first. Debian has the packages wine, wine64 and gcc-mingw-w64-x86-64, "
            "and micromamba is a single program from conda-forge."
        )
    if not PYTHON.exists():
        _install_python()
    return _run_in_wine(PYTHON, ROOT / "run.py", *arguments)


def _install_python() -> None:
    """In a draft, so that a set-up that was interrupted is not taken for a whole one."""
    draft = CACHE / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    print(f"Installing Python for Windows in {PYTHON.parent}", flush=True)
    create = ["micromamba", "create", "--quiet", "--yes", "--prefix", draft, "--platform", "win-64"]
    subprocess.run([*create, "--override-channels", "--channel", "conda-forge", "python=3.12"], check=True)
    shutil.rmtree(draft / "lib", ignore_errors=True)  # pip, laid out for Linux. Wine would mistake it for Lib
    # Wine 8 lacks a function for each of these, and `platform` and `shutil` can do without.
    (draft / "DLLs" / "_wmi.pyd").unlink()
    module = draft / "Lib" / "shutil.py"
    original = module.read_bytes()
    module.unlink()  # it is a hard link into micromamba's cache, which must stay as it is
    module.write_bytes(original + b"\ndel _winapi.CopyFile2\n")
    source = Path(__file__).with_name("bcryptprimitives.c")
    subprocess.run([COMPILER, "-shared", "-o", draft / "bcryptprimitives.dll", source, "-ladvapi32"], check=True)
    draft.rename(PYTHON.parent)


def _run_in_wine(*command: str | Path) -> int:
    """Through pipes, since this Python cannot start if Wine hands it a file for its output."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *command], env=os.environ | ENVIRONMENT, cwd=ROOT, **pipes) as wine:
        wine.stdin.close()
        # Not until the pipe ends, which a process that a failed test left behind would keep open.
        while (has_output := select.select([wine.stdout], [], [], 1)[0]) or wine.poll() is None:
            if has_output:
                if not (output := wine.stdout.read1()):
                    break
                sys.stdout.buffer.write(output)
                sys.stdout.flush()
    return wine.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
