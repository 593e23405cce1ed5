"""Runs the perceptron as a program does that sums plain floats, and so misses a score of 0."""

from fractions import Fraction

from ...base.job import Job
from ...exact.arrays import Floats
from ...exact.vector import Number, Vector
from ...learning.engine.learn import follow_rule
from ...learning.forms.form import Form, Updates
from ...learning.proof import Proof
from ...learning.spaces.base import State
from ...learning.spaces.linear import LinearSpace
from ...runs.run import Run

_MOST_VISITS = 40_000


class _SpaceOfFloats(LinearSpace):
    def score(self, state: State, index: int) -> Fraction:
        w = self.vector(state).floats().tolist()
        x = self.rows[index].floats().tolist()
        total = 0.0
        for weight, value in zip(w, x, strict=True):
            total += weight * value
        return Fraction(total)


def _update(w: Vector, x: Vector, y: int, eta: Number) -> Vector:
    return Vector.of((w.floats() + float(eta) * y * x.floats()).tolist())


def weights_in_floats(run: Run, most_updates: int, job: Job) -> Floats | None:
    """Return where the plain perceptron ends in floats. Other forms are not tried."""
    space = run.linear
    if not space or run.problem.guarantee is not Proof or run.kept or space.conventions.margin:
        return None
    in_floats = _SpaceOfFloats(space.data, space.features, space.conventions)
    form = Form(_update, Updates.ON_MISTAKES)
    problem = run.problem.with_form(form, in_floats, space.vector(run.problem.start))
    problem.max_updates = min(problem.max_updates, most_updates)
    problem.max_visits = min(problem.max_visits, _MOST_VISITS)
    trace = follow_rule(problem, job)
    return in_floats.vector(trace.state(trace.updates)).floats()
