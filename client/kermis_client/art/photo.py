"""A pack's pictures: fetched by their hash, and scaled down to a terminal's pixels."""

import asyncio
import hashlib
import io
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache

from PIL import Image

from kermis_protocol.errors import Refusal

_LARGEST_SIDE = 2048
_KEPT_SIZE = (400, 400)
_MOST_KEPT = 64
_MOST_AT_ONCE = 4
_RETRY_SECONDS = 5


class Photo:
    """Neither an `image` nor `is_missing` means that it is on its way."""

    def __init__(self, image: Image.Image | None = None) -> None:
        self.image = image
        self.is_missing = False

    def fitted(self, width: int, height: int) -> Image.Image | None:
        """As large as fits, in its own proportions. Shared between callers, so do not draw on it."""
        return _fitted(self, max(1, width), max(1, height)) if self.image else None


class Album:
    def __init__(self, fetch: Callable[[str], Awaitable[bytes]]) -> None:
        self._fetch = fetch
        self._photos: dict[str, Photo] = {}
        self._tasks: dict[Photo, asyncio.Task[None]] = {}
        self._failed_at: dict[str, float] = {}
        self._turns = asyncio.Semaphore(_MOST_AT_ONCE)

    def photo(self, picture: str) -> Photo:
        """At once, to be filled in later. One that is missing is tried again now and then, while it is asked for."""
        photo = self._photos.pop(picture, Photo())
        self._photos[picture] = photo
        if len(self._photos) > _MOST_KEPT:
            del self._photos[next(iter(self._photos))]
        is_due = not photo.is_missing or time.monotonic() > self._failed_at[picture] + _RETRY_SECONDS
        if photo.image is None and photo not in self._tasks and is_due:
            self._tasks[photo] = asyncio.create_task(self._load(picture, photo))
        return photo

    async def _load(self, picture: str, photo: Photo) -> None:
        try:
            async with self._turns:
                jpeg = await self._fetch(picture)
        except Refusal:
            jpeg = b""
        if hashlib.sha256(jpeg).hexdigest() == picture:
            photo.image = await asyncio.to_thread(_decoded, jpeg)
        photo.is_missing = photo.image is None
        if photo.is_missing:
            self._failed_at[picture] = time.monotonic()
        del self._tasks[photo]


def _decoded(jpeg: bytes) -> Image.Image | None:
    """A stranger's server gets to use one of Pillow's decoders, and little memory."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            if max(image.size) > _LARGEST_SIDE:
                return None
            image.thumbnail(_KEPT_SIZE)
            return image.convert("RGB")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None


@lru_cache(maxsize=32)
def _fitted(photo: Photo, width: int, height: int) -> Image.Image:
    assert photo.image
    factor = min(width / photo.image.width, height / photo.image.height)
    size = max(1, round(photo.image.width * factor)), max(1, round(photo.image.height * factor))
    return photo.image.resize(size, Image.Resampling.HAMMING)
