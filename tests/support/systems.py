"""For tests that need what Windows lacks."""

import os
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"


def needs_posix(what):
    return pytest.mark.skipif(IS_WINDOWS, reason=f"Windows has no {what}")


def open_pty():
    """Its two ends. On Windows it skips the test."""
    if IS_WINDOWS:
        pytest.skip("Windows has no ptys")
    return os.openpty()


def open_raw_pty():
    ends = open_pty()
    import tty

    tty.setraw(ends[1])
    return ends
