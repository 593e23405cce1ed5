"""Every piece of advice is followed, as it is printed, to wherever it leads."""

import ast
import json
import re
import shlex

import pytest

from file_cases import CASES
from perceptron_core import InputError, train
from perceptron_core.base.advice import as_flags
from perceptron_core.base.errors import ChoiceError

pytestmark = pytest.mark.filterwarnings("ignore::perceptron_core.ColumnLeftOutWarning")

MORE = {
    "quoted classes": "a,kind\n1.5,<=50K\n2.5,it's $5\n3.5,-x y\n4.5,<=50K\n5.5,-x y\n6.5,it's $5",
    "a gap in the only row of a class": "1.5,2,yes\n2.5,?,no\n3.5,1,yes",
    "only words": "a,b,c\nred,big,yes\nblue,small,no\nred,small,yes",
    "thousands": "1,234\t5\t1\n2,345\t6\t-1",
}


def ways_on(notes):
    """The flags of each way that a question offers, as a shell would split them."""
    _, _, advice = notes.strip().removesuffix(".").partition(" Use ")
    for way in filter(None, advice.split("; or ")):
        words = shlex.split(way)
        is_flag = [word.startswith("--") for word in words]
        takes_value = [re.fullmatch(r"--(?!transpose|drop)[\w-]+", word) for word in words]
        yield [word for k, word in enumerate(words) if is_flag[k] or (k and takes_value[k - 1])]


def leads_to_a_run(command, path, flags, asked):
    status, output, notes = command("run", path, *flags, "--max-updates", 1, "--json")
    if status == 0:
        assert json.loads(output)["points"] > 1
        return True
    assert (status, notes in asked) == (2, False), f"{flags} asks the same again"
    ways = [way for way in ways_on(notes) if "FILE" not in way]
    for way in ways:
        assert leads_to_a_run(command, path, [*flags, *way], [*asked, notes]), way
    return bool(ways)


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_every_flag_that_is_offered_leads_to_a_run(command, name):
    leads_to_a_run(command, CASES / name, [], [])


@pytest.mark.parametrize(
    ("name", "has_advice"),
    [
        ("quoted classes", True),
        ("thousands", True),
        ("a gap in the only row of a class", False),
        ("only words", False),
    ],
)
def test_advice_that_leads_nowhere_is_not_offered(command, tmp_path, name, has_advice):
    (path := tmp_path / "data").write_text(MORE[name])
    assert leads_to_a_run(command, path, [], []) == has_advice


def test_the_course_files_advice(command, course_data):
    for path in sorted(course_data.iterdir()):
        assert leads_to_a_run(command, path, [], []) or path.suffix == ".md"


@pytest.mark.parametrize("name", sorted(path.name for path in CASES.iterdir()))
def test_python_is_told_keywords_that_work(name):
    try:
        said = " ".join(train(CASES / name, max_updates=1).summary()["notes"])
    except ChoiceError as error:
        said = str(error)
        for way in said.partition(" Use ")[2].split("; or "):
            pairs = re.findall(r"(\w+)=('[^']*'|\d+|True)", way)
            try:
                train(CASES / name, max_updates=1, **{k: ast.literal_eval(v) for k, v in pairs})
            except ChoiceError as following:
                assert not pairs or following.question != error.question
    except InputError as error:
        said = str(error)
    assert not re.search(r"--\w", said)


def test_a_test_file_is_given_no_advice_that_would_cut_the_training_file(tmp_path):
    (test := tmp_path / "test").write_text("?,2,1\n3,4,-1\n5,6,1")
    with pytest.raises(ChoiceError) as asked:
        train([[1, 2], [3, 4]], [1, -1], test=test)
    assert list(map(as_flags, asked.value.advice)) == ["--drop-incomplete"]
