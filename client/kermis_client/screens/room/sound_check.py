"""The sound check."""

from kermis_client.page import Page
from kermis_client.widgets.dialogs import Choose


async def sound_check(page: Page) -> None:
    """Its outcome reaches the host as the player's audio mark."""
    app = page.kermis
    if not app.speaker.mixer.has_device:
        app.flash("No audio device was found. You can still play: sounds are shown as captions.")
        return
    choices = {"yes": "Yes, I heard it", "again": "Play it again", "no": "No: show me captions instead"}
    answer: str | None = "again"
    while answer == "again":
        app.set_sound(muted=False, volume=page.visit.profile.preferences.volume or 5)
        app.speaker.effect("check")
        answer = await app.push_screen_wait(Choose("Sound check", choices, "Did you hear four rising notes?"))
    app.set_sound(muted=answer == "no")
