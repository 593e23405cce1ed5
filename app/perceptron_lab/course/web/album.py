"""The web player's pictures. Each is kept once, and known by its number."""

import base64
import io

from PySide6.QtGui import QImage

_QUALITIES = ((1, 85), (1, 60), (1, 35), (0.75, 45), (0.5, 45), (0.5, 25), (0.3, 20))
"""These are shares of the size, with WebP's quality. The first that is small enough is used."""


_EFFORT = 3  # of WebP's encoder, from 0 to 6


class Album:
    def __init__(self) -> None:
        self.pictures: dict[str, int] = {}

    def add(self, picture: QImage, most_bytes: int) -> int:
        from PIL import Image

        size = picture.width(), picture.height()
        whole = Image.frombuffer("RGB", size, bytes(picture.constBits()), "raw", "BGRX", 0, 1)
        for scale, quality in _QUALITIES:
            smaller = whole.resize((round(size[0] * scale), round(size[1] * scale)))
            file = io.BytesIO()
            smaller.save(file, "WEBP", quality=quality, method=_EFFORT)
            if file.tell() <= most_bytes:
                break
        return self._number_of(
            "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
        )

    def source(self, address: str) -> str:
        """Return the attribute by which a formula names its picture."""
        return f'data-picture="{self._number_of(address)}"'

    def _number_of(self, address: str) -> int:
        return self.pictures.setdefault(address, len(self.pictures))
