import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from kermis_content import reading_queue, readings
from kermis_server.games.pig.tables import TABLES
from tests.support.fair import Fair
from tests.support.forked_readers import fork_readers
from tests.support.systems import IS_WINDOWS

collect_ignore = ["end_to_end/test_terminals.py", "client/test_key_release.py"] if IS_WINDOWS else ["windows"]
"""Those two files cannot even be imported without POSIX's signals and terminals."""

# Derandomised: a test that passes once passes always. Set HYPOTHESIS_PROFILE=explore to look for new cases.
settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.register_profile("explore", settings.get_profile("seeded"), derandomize=False, max_examples=1000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


def pytest_addoption(parser):
    parser.addoption("--update-snapshots", action="store_true", help="Write the terminal's snapshots again.")
    parser.addoption("--lag-ms", type=int, default=0, help="Delay the browsers' traffic, to find tests that race it.")


def pytest_sessionstart():
    gc.set_threshold(20_000)  # as the client does


def pytest_collection_finish():
    """The modules and the tests live as long as the run, so no collection of garbage need go through them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test reads or writes the real user's options, tokens or server, or sends multicast on a real interface."""
    for name in [name for name in os.environ if name.startswith("KERMIS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("KERMIS_AUDIO_BACKEND", "null")
    monkeypatch.setenv("KERMIS_DISCOVERY", "0")
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "USERPROFILE", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def pig_is_solved():
    """A table that came in mid-test would change a result's details."""
    TABLES[1].grow(100)


@pytest.fixture(autouse=True)
def light_ballast(monkeypatch):
    """Or a run writes gigabytes of it. The tests of a full disk start a process, which has the real one."""
    monkeypatch.setattr("kermis_server.store.ballast._MOST_BYTES", 2**16)


@pytest.fixture
async def open_fair(tmp_path, caplog, monkeypatch):
    """Starts a real server in this process. A fault that it logs fails the test, unless that was the point."""
    fairs = []
    fork_readers(monkeypatch)

    async def start(**options):
        fairs.append(Fair(tmp_path / f"data{len(fairs)}", **options))
        await fairs[-1].start()
        return fairs[-1]

    yield start
    for fair in fairs:
        await fair.close()
    if not any(fair.expects_faults for fair in fairs):
        assert [record.getMessage() for record in caplog.get_records("call") if record.levelname == "ERROR"] == []


@pytest.fixture
async def fair(open_fair):
    return await open_fair()


@pytest.fixture
def slow_reading(monkeypatch):
    """Each reading of a pack takes more than its payer's share. The queue's time passes only when the test sets it."""
    now, prepare = [0], readings.prepare
    monkeypatch.setattr(reading_queue, "monotonic", lambda: now[0])
    monkeypatch.setattr(readings, "prepare", lambda *arguments: prepare(*arguments)._replace(cpu_seconds=17))
    return now
