import pytest

from tests.support.packs import write_pack
from tests.support.school import teacher_of


@pytest.fixture
async def fair(open_fair, tmp_path):
    return await open_fair(packs=write_pack(tmp_path / "packs"))


@pytest.fixture
async def teacher(fair):
    return await teacher_of(fair)
