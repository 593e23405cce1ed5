"""Everything that decides a run. A saved file, an example and a lesson are each one of these."""

from dataclasses import dataclass, field, replace
from typing import Self

from ..base.job import UNWATCHED, Job
from ..base.notes import Note
from ..data.dataset import Dataset
from ..data.generators import GENERATORS, Recipe
from ..learning.engine.problem import Problem, reading_notes
from ..learning.forms.own_rule import OwnRule
from ..learning.settings.settings import Settings
from .run import Run


@dataclass(frozen=True)
class Lab:
    data: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    test: Dataset | None = None
    recipe: Recipe | None = None
    """How the points were generated, for as long as they are unedited."""
    title: str = ""
    rule: OwnRule | None = None
    """It takes the algorithm's place, and only its name is saved."""

    def __post_init__(self) -> None:
        """The test points have the training points' classes, also once a third has been added."""
        classes = self.data.classes
        if self.test is not None and classes.names and self.test.classes != classes:
            object.__setattr__(self, "test", self.test.among(classes))

    @classmethod
    def generated(cls, recipe: Recipe, settings: Settings) -> Self:
        title = GENERATORS[recipe.name].title
        return cls(recipe.generate(settings.seed), settings, recipe=recipe, title=title)

    def notes(self) -> list[Note]:
        return reading_notes(self.data, self.test, self.settings)

    @property
    def usable_rule(self) -> OwnRule | None:
        """The rule that other points can take over."""
        return None if self.rule and self.rule.is_missing else self.rule

    def lacks(self, rule: OwnRule) -> bool:
        """Whether it was saved with a rule of this name, which has not been given again."""
        return bool(self.rule and self.rule.is_missing and self.rule.name == rule.name)

    def given(self, rule: OwnRule) -> Self:
        """With this rule, if it is the one that it lacks."""
        return replace(self, rule=rule) if self.lacks(rule) else self

    def with_data(self, data: Dataset) -> Self:
        """A third class brings in a rule that can learn it."""
        needs_rule = data.classes.names and self.settings.multiclass == "off"
        settings = (
            self.settings.changed(multiclass="winner", init="zero") if needs_rule else self.settings
        )
        if settings.first_rows and len(data) < len(self.data):  # the rows have other numbers now
            settings = settings.changed(first_rows=None)
        if len(self.data) and not len(data):
            settings = settings.without_steering()
        return replace(self, data=data, settings=settings, recipe=None)

    def with_settings(self, settings: Settings) -> Self:
        """Generated points follow the seed."""
        if self.recipe and settings.seed != self.settings.seed:
            return replace(self, data=self.recipe.generate(settings.seed), settings=settings)
        return replace(self, settings=settings)

    def is_same_as(self, other: "Lab") -> bool:
        """Undo rebuilds the points, so they are compared by value."""
        return (self.settings, self.test, self.rule) == (
            other.settings,
            other.test,
            other.rule,
        ) and self.data.has_rows_of(other.data)

    def differs_at_most_in_seed(self, other: "Lab") -> bool:
        same_points = self.recipe == other.recipe and (self.recipe or self.data is other.data)
        return bool(
            same_points
            and self.test is other.test
            and self.rule == other.rule
            and replace(self.settings, seed=other.settings.seed) == other.settings
        )

    def problem(self, job: Job = UNWATCHED) -> Problem:
        return Problem(self.data, self.settings, self.test, job, self.rule)

    def train(self, job: Job = UNWATCHED) -> Run:
        return Run(self.problem(job), self.settings.seed, job)
