"""One run to be made, and when it ends."""

from collections.abc import Callable
from dataclasses import dataclass

from ..forms.form import Form
from ..spaces.base import Space, State
from .order import Order

NEVER = 1 << 62


@dataclass(slots=True)
class Task:
    form: Form
    space: Space
    start: State
    max_updates: int
    max_visits: int = NEVER
    order_name: str = "cyclic"
    seed: int = 0
    first_index: int = 0
    stop_after_correct: int | None = None
    prescribed: tuple[int, ...] = ()

    def order(self) -> Order:
        return Order(
            self.order_name,
            self.space.visits_per_pass,
            self.seed,
            self.first_index,
            self.prescribed,
        )

    @property
    def streak_goal(self) -> int:
        """After so many visits in a row with no update, the run may be over."""
        count = self.space.visits_per_pass
        # Only so long a streak is sure to take in one whole pass of a fresh order.
        covering = (2 * count - 1 if self.order_name == "reshuffled" else count) + len(
            self.prescribed
        )
        return self.stop_after_correct or covering

    @property
    def streak_covers_all_rows(self) -> bool:
        return self.order_name != "random"

    def outcome(
        self, updates: int, visits: int, has_streak: bool, has_mistakes: Callable[[], bool]
    ) -> str | None:
        """'converged', 'streak' or 'limit'; None while the run goes on."""
        is_at_limit = updates >= self.max_updates or visits >= self.max_visits
        if not (has_streak or is_at_limit):
            return None
        if (has_streak or self.form.updates_on_mistakes) and not has_mistakes():
            return "converged"
        if has_streak and (self.streak_covers_all_rows or self.stop_after_correct):
            return "streak"
        return "limit" if is_at_limit else None
