"""One Chromium for each worker. It belongs to one event loop, so all these tests share that."""

import os
from pathlib import Path

import pytest
import pytest_asyncio

from tests.support.fair import Fair
from tests.support.forked_readers import fork_readers
from tests.web.browser import HOST, OTHER_HOST, chromium
from tests.web.school import School
from tests.web.venue import Venue


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == Path(__file__).parent and pytest_asyncio.is_async_test(item):
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    async with chromium() as launched:
        yield launched


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_venue(browser, tmp_path_factory):
    """It starts before any test's own home is set up, and so has to keep the user's options out by itself."""
    folder = tmp_path_factory.mktemp("shared")
    (folder / "empty.toml").touch()
    async with Venue(browser, folder) as venue:
        with pytest.MonkeyPatch.context() as patch:
            for name in [name for name in os.environ if name.startswith("KERMIS_")]:
                patch.delenv(name)
            await venue.open("--config", folder / "empty.toml")
        yield venue
    assert venue.faults == []


@pytest_asyncio.fixture(loop_scope="session")
async def closed_venue(browser, tmp_path, pytestconfig, monkeypatch):
    """For a test that opens it with flags of its own. Any fault in a page or in the server fails the test."""
    fork_readers(monkeypatch)  # for a server in this process. A real reader gives way to every busy browser
    async with Venue(browser, tmp_path, pytestconfig.getoption("--lag-ms")) as venue:
        yield venue
    assert venue.faults == []


@pytest_asyncio.fixture(loop_scope="session")
async def venue(closed_venue, shared_venue):
    """For a test that keeps to its own rooms."""
    closed_venue.port = shared_venue.port
    return closed_venue


@pytest_asyncio.fixture(loop_scope="session")
async def fair(closed_venue, tmp_path, request):
    """The server of `closed_venue`, in this process, so that its clock can be wound on. Its parameter is options."""
    options = getattr(request, "param", {})
    fair = Fair(tmp_path / "fair", allow_host=[HOST, OTHER_HOST], packs=closed_venue.packs, **options)
    await fair.start()
    closed_venue.port = fair.port
    yield fair
    await fair.close()


@pytest_asyncio.fixture(loop_scope="session")
async def school(closed_venue, tmp_path):
    """Like `fair`, as a classroom."""
    fair = Fair(tmp_path / "school", allow_host=[HOST], packs=closed_venue.packs, classroom=True)
    await fair.start()
    closed_venue.port = fair.port
    yield await School(fair, closed_venue).open()
    await fair.close()
