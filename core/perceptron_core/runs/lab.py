"""The lab: a set of points with the settings to run on it.

A saved file, an example and a lesson page each contain one lab.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..base.language import _, pgettext
from ..base.notes import Note
from ..data.dataset import Dataset
from ..data.generators import GENERATORS, Recipe
from ..exact.seeded import held_out_rows
from ..learning.engine.learn import learn
from ..learning.engine.problem import Problem
from ..learning.forms.own_rule import OwnRule
from ..learning.settings.settings import Settings
from ..learning.spaces.classes import ClassRule
from .notes import reading_notes
from .pencil import generated_points
from .run import Run


@dataclass(frozen=True)
class Lab:
    """Everything that determines a run: the points, the settings and any custom rule."""

    data: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    test: Dataset | None = None
    recipe: Recipe | None = None
    """How the points were generated. None once they have been edited."""
    title: str = ""
    """A file's name, or one of the built-in titles in English."""
    rule: OwnRule | None = None
    """A custom rule that replaces the algorithm. Only its name is saved."""

    def __post_init__(self) -> None:
        """Set the test points aside, and number their classes as in the training data."""
        count = len(self.data)
        if self.settings.test_share and self.test is None and count > 1:
            held = min(count - 1, max(1, round(self.settings.test_share * count)))
            is_held = held_out_rows(self.settings.seed, count, held)
            object.__setattr__(self, "test", replace(self.data.part(is_held), notes=()))
            object.__setattr__(self, "data", self.data.part(~is_held))
        classes = self.data.classes
        if self.test is not None and classes.names and self.test.classes != classes:
            object.__setattr__(self, "test", self.test.among(classes))

    @classmethod
    def generated(cls, recipe: Recipe, settings: Settings) -> Self:
        title = GENERATORS[recipe.name].title
        data = generated_points(recipe, settings, settings.seed)
        return cls(data, settings, recipe=recipe, title=title)

    @property
    def shown_title(self) -> str:
        return pgettext("title", self.title)

    @property
    def weight_count(self) -> int:
        """Number of entries in one w, including the bias weight."""
        return self.settings.start_lengths(self.data.features)[0]

    def notes(self) -> list[Note]:
        return reading_notes(self.data, self.test, self.settings)

    @property
    def usable_rule(self) -> OwnRule | None:
        """The custom rule, if it is loaded and so can be used with other points."""
        return None if self.rule and self.rule.is_missing else self.rule

    def lacks(self, rule: OwnRule) -> bool:
        """Return whether the lab was saved with a rule of this name that is not loaded yet."""
        return bool(self.rule and self.rule.is_missing and self.rule.name == rule.name)

    def given(self, rule: OwnRule) -> Self:
        """Return the lab with this rule loaded, if it was saved with a rule of the same name."""
        return replace(self, rule=rule) if self.lacks(rule) else self

    def with_data(self, data: Dataset) -> Self:
        """Return the lab with these points. A third class switches on a multiclass rule."""
        settings = self.settings
        if data.classes.names and settings.multiclass is ClassRule.OFF:
            settings = settings.changed(multiclass=ClassRule.WINNER, init="zero")
        if settings.first_rows and len(data) < len(self.data):  # the rows have other numbers now
            settings = settings.changed(first_rows=None)
        if settings.counts and len(self.data) and len(data) != len(self.data):
            settings = settings.changed(counts=None)
        if len(self.data) and not len(data):
            settings = settings.without_steering()
        if settings.test_share and not len(data):  # the held-out points go with the others
            return replace(
                self, data=data, settings=settings.changed(test_share=0), test=None, recipe=None
            )
        return replace(self, data=data, settings=settings, recipe=None)

    def with_test(self, test: Dataset | None) -> Self:
        """Use these test points. Any that were held out go back to the training points."""
        return replace(self.with_settings(self.settings.changed(test_share=0)), test=test)

    def with_other_features(self, change: Callable[[Dataset], Dataset]) -> Self:
        """Change the features of the points and of the test points alike."""
        data = change(self.data)
        return replace(
            self,
            data=data,
            settings=self.settings.fitted_to(data.features),
            test=self.test and change(self.test),
            recipe=None,
        )

    def with_settings(self, settings: Settings) -> Self:
        """Return the lab with these settings. Generated and held-out points follow the seed."""
        old = self.settings
        data, test = self.data, self.test
        if settings.test_share and test and not old.test_share:
            raise InputError(_("There is a test set already, so you cannot also use a test share."))
        is_split_alike = (settings.test_share, settings.seed) == (old.test_share, old.seed)
        if old.test_share and test and not is_split_alike:
            data, test = data.merged_with(test), None
        if self.recipe and settings.seed != old.seed:
            data = generated_points(self.recipe, settings, settings.seed)
        return replace(self, data=data, settings=settings, test=test)

    def is_same_as(self, other: "Lab") -> bool:
        """Return whether both labs give the same run.

        The points are compared by value, because Undo rebuilds them.
        """
        is_set_alike = self.settings == other.settings and self.rule == other.rule
        if self.test and other.test:
            has_same_test = self.test.has_rows_of(other.test)
        else:
            has_same_test = self.test is other.test
        return is_set_alike and has_same_test and self.data.has_rows_of(other.data)

    def has_coordinates_of(self, other: "Lab") -> bool:
        """Return whether a position on the canvas means the same in both labs."""
        is_scaled_alike = (
            self.settings.scale == other.settings.scale
            and self.settings.standardize == other.settings.standardize
        )
        return is_scaled_alike and self.data.features == other.data.features

    def differs_at_most_in_seed(self, other: "Lab") -> bool:
        same_points = self.recipe == other.recipe and (self.recipe or self.data is other.data)
        same_points = same_points and self.test is other.test
        if self.settings.test_share and self.test and other.test:
            whole, others = (
                each.data.merged_with(each.test) for each in (self, other) if each.test
            )
            same_points = self.recipe == other.recipe and (self.recipe or whole.has_rows_of(others))
        return bool(
            same_points
            and self.rule == other.rule
            and self.settings.changed(seed=other.settings.seed) == other.settings
        )

    def problem(self, job: Job = UNWATCHED) -> Problem:
        return Problem(self.data, self.settings, self.test, job, self.rule)

    def train(self, job: Job = UNWATCHED) -> Run:
        return Run(learn(self.problem(job), job))
