"""Reading of points from a table. Each option that an error suggests is tried out first."""

from collections.abc import Callable

from ...base.advice import Advice, Blank
from ...base.errors import ChoiceError, InputError
from ...data.dataset import Dataset
from ..tables.options import ReadOptions
from ..tables.table import Table
from .choose import choose

_MOST_QUESTIONS = 5  # the longest chain of questions that is followed to test one piece of advice

Read = Callable[[ReadOptions], Dataset]


def read_points(table_for: Callable[[ReadOptions], Table], options: ReadOptions) -> Dataset:
    """Return the points of a table. The file is read again only to try a suggested option."""
    tables: dict[ReadOptions, Table] = {}

    def read(options: ReadOptions) -> Dataset:
        if (key := options.of_table()) not in tables:
            table = table_for(options)
            tables.clear()  # a large file must not be in memory many times
            tables[key] = table
        return choose(tables[key], options)

    return with_tried_advice(read, options, _has_two_classes)


def with_tried_advice(
    read: Read, options: ReadOptions, is_sensible: Callable[[Dataset], bool]
) -> Dataset:
    """Call `read`. If it asks a question, keep only the suggested options that work."""

    def leads_somewhere(advice: Advice, before: ReadOptions, asked: list[str]) -> bool:
        if Blank.FILE in advice.options.values():
            return len(asked) == 1  # it cannot be tried, so other advice must not depend on it
        after = before.following(advice)
        try:
            return is_sensible(read(after))
        except ChoiceError as error:
            if error.question in asked or len(asked) == _MOST_QUESTIONS:
                return False
            so_far = [*asked, error.question]
            return any(leads_somewhere(each, after, so_far) for each in error.advice)
        except InputError:
            return False

    try:
        return read(options)
    except ChoiceError as error:
        question = error.question
        offered = error.advice
    working = [each for each in offered if leads_somewhere(each, options, [question])]
    raise ChoiceError(question, *working)


def _has_two_classes(data: Dataset) -> bool:
    """Return whether the result is sensible: it has two classes, or is a single point."""
    return len(data.class_labels) > 1 or (len(data) == 1 and data.file_rows is None)
