"""Room for a socket for each connection."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from kermis_server.config import Config

_SPARE_FILES = 256


def within_file_limit(config: Config) -> Config:
    """Asks for as many open files as the connections need, and otherwise allows fewer connections."""
    if sys.platform == "win32":
        return config
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = config.max_connections + _SPARE_FILES
    if soft == resource.RLIM_INFINITY or soft >= wanted:
        return config
    for attempt in (wanted, min(wanted, hard), 10_240):  # macOS refuses more than the last
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, attempt), hard))
            soft = max(soft, attempt)
            break
    allowed = min(config.max_connections, max(soft - _SPARE_FILES, soft // 2))
    return config.model_copy(update={"max_connections": allowed})


def grow_file_table(connections: int) -> None:
    """Call it before any thread starts. With threads, Linux stalls a process for 10 ms whenever its table doubles."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError), Path(os.devnull).open("rb") as file:
            os.close(fcntl.fcntl(file, fcntl.F_DUPFD, connections))
