"""What the help and the results say is true."""

import re

import pytest

from perceptron_core import train
from perceptron_core.explain.claims import bound_name
from perceptron_core.explain.derivation import derive, update_name
from perceptron_core.explain.glossary import terms_in
from perceptron_core.explain.verdict import verdict
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.cli import COMMANDS, main
from perceptron_lab.cli.sheets import OFFERED

X, Y = [[3, 3], [4, 3], [1, 1]], [1, 1, -1]


def help_of(capsys, *words):
    with pytest.raises(SystemExit):
        main([*words, "--help"])
    return capsys.readouterr().out


def test_the_help_starts_with_the_commands(capsys):
    start = help_of(capsys).split("options:")[0]
    assert re.findall(r"(?m)^  (\w+)  ", start) == list(COMMANDS)
    assert "perceptron-lab run points.csv" in start


def test_sheets_offers_only_what_it_accepts(capsys, command, qapp, tmp_path):
    text = help_of(capsys, "sheets")
    assert not re.search("kernel|caltech|pocket|multiclass|max-passes", text)
    offers = [(name, value) for name, values in OFFERED.items() for value in values]
    for place, (name, value) in enumerate(offers):
        given = f"--{name}={value.replace('W', '')}"
        assert (
            command("sheets", "--count=1", "--seed=1", given, f"--out={tmp_path}/{place}")[0] == 0
        )


def test_trials_that_were_stopped_give_only_a_lower_bound(command):
    def output(example):
        return command("trials", f"--example={example}", "--order=random", "--runs=3")[1]

    assert "Updates T, at least" in output("xor") and "at least" not in output("and")


@pytest.mark.parametrize(
    "settings", [{}, {"algorithm": "batch"}, {"multiclass": "winner"}, {"margin": 2}]
)
def test_the_glossary_gives_the_bound_that_is_on_screen(settings):
    run = train(X, Y, **settings)
    (entry,) = (each for each in terms_in(bound_name(run)) if each.meaning.startswith("The bound"))
    assert entry.value(Snapshot(run, 0)) == pytest.approx(run.bound)


@pytest.mark.parametrize(
    ("settings", "name"),
    [
        ({"eta": 0.5}, "η·y·x"),
        ({"eta": 0.5, "multiclass": "winner"}, "η·z"),
        ({"algorithm": "dual", "kernel": "poly"}, "y·φ(x)"),
        ({"algorithm": "batch"}, "z"),
    ],
)
def test_the_derivation_names_the_update_in_its_own_symbols(settings, name):
    assert update_name(train(X, Y, **settings)) == name


def test_the_batch_derivation_defines_n_before_it_uses_it():
    reason = derive(Snapshot(train(X, Y, algorithm="batch"), 1))[-1].reason
    assert reason.startswith("For N points") and "Σm² ≤ N·Σm" in reason


def test_standardizing_is_advised_once_and_only_where_it_can_help(command):
    labels = [1, -1, 1, -1]
    on_a_line = [[100, 100.01], [200, 199.99], [300, 300.01], [400, 399.99]]
    far_away = [[100, 103], [103, 100], [101, 105], [105, 102]]
    advised = [
        verdict(train(x, labels, max_updates=1)).offers_standardizing for x in (on_a_line, far_away)
    ]
    assert advised == [False, True]
    _status, output, notes = command("run", "--example=iris", "--features=1,2", "--max-updates=9")
    assert (output + notes).count("unscaled") == 1 and "--standardize" in notes
