"""Real course files give their known results on the command line."""

import json

import numpy as np
import pytest

from course_files import QUESTIONS, RUNS, TRIALS, flags
from perceptron_core import train


@pytest.mark.parametrize(("name", "options", "expected"), RUNS)
def test_runs(command, course_data, name, options, expected):
    status, output, _ = command("run", course_data / name, *flags(options, course_data), "--json")
    assert status == 0
    assert {key: json.loads(output)[key] for key in expected} == expected


@pytest.mark.parametrize(("name", "question"), QUESTIONS)
def test_questions(command, course_data, name, question):
    status, output, notes = command("run", course_data / name)
    assert (status, output) == (2, "")
    assert question in notes


@pytest.mark.parametrize(("name", "options", "runs", "measure", "figure", "expected"), TRIALS)
def test_trials(command, course_data, name, options, runs, measure, figure, expected):
    given = flags(options, course_data)
    _, output, _ = command("trials", course_data / name, *given, "--runs", runs, "--json")
    assert json.loads(output)[measure][figure] == expected


def test_rbf_encloses_the_inner_class(course_data):
    run = train(course_data / "ex2data2.txt", algorithm="dual", kernel="rbf")
    angles = np.linspace(0, 2 * np.pi, 60)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    assert run.outcome == "converged"
    assert (run.predict([0.1, 0.2] + 0.2 * circle) == 1).all()
    assert (run.predict([0.1, 0.2] + 1.3 * circle) == -1).all()


def test_a_standardised_pocket_is_as_good_as_logistic_regression(course_data):
    assert train(course_data / "ex2data1.txt", algorithm="pocket", standardize=True).errors <= 11
