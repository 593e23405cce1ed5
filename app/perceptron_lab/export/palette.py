"""The 256-colour palette of a GIF.

Pillow's own colour matching is not used, because it turns white and pale colours grey.
"""

import numpy as np
from PySide6.QtGui import QImage

from perceptron_core.exact.arrays import Floats, Ints

_SIZE = 256
_RGB = 0xFFFFFF


def _pixels(picture: QImage) -> Ints:
    """Return each pixel as 0xRRGGBB."""
    return np.frombuffer(picture.constBits(), np.uint32).reshape(picture.height(), -1) & _RGB


def _channels(colours: Ints) -> Floats:
    return np.column_stack([(colours >> shift) & 255 for shift in (16, 8, 0)]).astype(float)


class Palette:
    """The most common colours of some pictures, with a lookup of the nearest one to any colour."""

    def __init__(self, *pictures: QImage) -> None:
        colours, counts = np.unique([_pixels(each) for each in pictures], return_counts=True)
        self._colours = _channels(colours[np.argsort(-counts)[:_SIZE]])
        self._numbers = np.zeros(_RGB + 1, np.uint16)
        """A cache: for each colour seen so far, the index of its nearest palette colour, plus 1."""

    def as_bytes(self) -> bytes:
        return self._colours.astype(np.uint8).tobytes()

    def places_of(self, picture: QImage) -> Ints:
        """Return the palette index of each pixel's nearest colour."""
        pixels = _pixels(picture)
        numbers = self._numbers.take(pixels)
        is_new = numbers == 0
        if is_new.any():
            new = np.unique(pixels[is_new])
            self._numbers[new] = self._nearest(_channels(new)) + 1
            numbers[is_new] = self._numbers[pixels[is_new]]
        return np.asarray((numbers - 1).astype(np.uint8))

    def _nearest(self, colours: Floats) -> Ints:
        # ‖c − p‖² = ‖c‖² − 2c·p + ‖p‖², and the first term is the same for every p.
        distances = (self._colours**2).sum(axis=1) - 2 * colours @ self._colours.T
        return np.asarray(distances.argmin(axis=1))
