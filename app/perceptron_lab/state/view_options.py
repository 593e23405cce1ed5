"""How things are shown, as opposed to what is computed."""

from dataclasses import dataclass

from ..graphics.theme import LIGHT, Theme

OVERLAYS = {
    "margin": "w_f and its margin band",
    "radius": "R's circle",
    "trail": "Trail of past lines",
}
_LIT_OVERLAYS = {
    "alignment": {"margin"},
    "norm": {"radius"},
    "cosine": {"margin"},
    "bound": {"margin", "radius"},
}


@dataclass(frozen=True)
class ViewOptions:
    theme: Theme = LIGHT
    overlays: frozenset[str] = frozenset()
    axes: tuple[int, int] | None = None
    """With more than two features: the two to view, or None for the projection."""
    shows_errors: bool = False
    """Whether the plots show loss and errors, although there is a w_f."""
    by_visit: bool = False
    """Whether the cursor stops at every visit, and not only at the updates."""
    lit: str = ""
    """The step of the proof that is being pointed at."""
    selected: int | None = None

    @property
    def lit_overlays(self) -> set[str]:
        return _LIT_OVERLAYS.get(self.lit, set())
