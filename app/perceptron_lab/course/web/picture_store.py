"""The web player's pictures. Each is stored once and identified by its number."""

import base64
import hashlib
import io
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtGui import QImage

_QUALITIES = ((1, 80), (1, 55), (1, 30), (0.75, 45), (0.5, 45), (0.5, 25), (0.3, 20))
"""Pairs of a scale and a WebP quality. The first that gives a small enough file is used."""
_EFFORT = 0  # WebP encoder effort, 0 to 6. At 3, files are 25% smaller but take 3× as long
_THREADS = 2
_MOST_WAITING = 8  # queued pictures; each takes several megabytes until it is encoded


def _encoded(pixels: bytes, size: tuple[int, int], most_bytes: int) -> str:
    from PIL import Image

    whole = Image.frombuffer("RGB", size, pixels, "raw", "BGRX", 0, 1)
    for scale, quality in _QUALITIES:
        smaller = whole.resize((round(size[0] * scale), round(size[1] * scale)))
        file = io.BytesIO()
        smaller.save(file, "WEBP", quality=quality, method=_EFFORT)
        if file.tell() <= most_bytes:
            break
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()


class PictureStore:
    """A store that encodes pictures on other threads while the next ones are drawn."""

    def __init__(self) -> None:
        self._numbers: dict[bytes | str, int] = {}
        self._pictures: list[Future[str] | str] = []
        self._waiting: list[Future[str]] = []
        self._encoder = ThreadPoolExecutor(_THREADS, "encoder")

    def add(self, picture: QImage, most_bytes: int) -> int:
        pixels = bytes(picture.constBits())
        key = hashlib.sha256(pixels).digest()
        if key not in self._numbers:
            if len(self._waiting) == _MOST_WAITING:
                self._waiting.pop(0).result()
            size = picture.width(), picture.height()
            self._waiting.append(self._encoder.submit(_encoded, pixels, size, most_bytes))
            self._keep(key, self._waiting[-1])
        return self._numbers[key]

    def source(self, address: str) -> str:
        """Return the HTML attribute with which a formula refers to its picture."""
        if address not in self._numbers:
            self._keep(address, address)
        return f'data-picture="{self._numbers[address]}"'

    def _keep(self, key: bytes | str, picture: Future[str] | str) -> None:
        self._numbers[key] = len(self._pictures)
        self._pictures.append(picture)

    def finish(self) -> list[str]:
        """Return the data URL of each picture. No more can be added afterwards."""
        self._encoder.shutdown()
        return [each if isinstance(each, str) else each.result() for each in self._pictures]
