import pytest

from kermis_client.profile import Profile


@pytest.fixture
def no_music(own_home):
    """Or every client that lingers in a lobby would spend half a second on making its tune."""
    Profile().change(music=False)
