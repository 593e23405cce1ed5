"""How often a wrong answer is explained by accident, and a true slip is told for sure.

Run this file for the figures in the manual.
"""

import numpy as np

from perceptron_core import Settings
from perceptron_core.course.grading.report import Grader
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.lab import Lab

WRONG_ANSWERS = {
    "any whole numbers up to 5": lambda rng, right: rng.integers(-5, 6, 3),
    "any as large as the right ones": lambda rng, right: rng.integers(
        -abs(right).max(), abs(right).max() + 1, 3
    ),
    "each weight off by up to 2": lambda rng, right: right + rng.integers(-2, 3, 3),
}
SLIPS = ({"ties": "positive"}, {"order": "first"}, {"max_passes": 1})


def rates(problems, answers):
    """For each kind of answer: the shares that are explained at all, and for sure."""
    rng = np.random.default_rng(0)
    found = {kind: [] for kind in (*WRONG_ANSWERS, "true slips")}
    for seed in range(problems):
        lab = Lab.generated(Recipe.usual("pencil"), Settings(seed=seed))
        grader = Grader(lab)
        right = grader.run.weights.astype(int)
        slips = [Lab(lab.data, Settings(**each)).train().weights for each in SLIPS]
        given = {
            kind: [draw(rng, right) for _ in range(answers)] for kind, draw in WRONG_ANSWERS.items()
        }
        for kind, some in (given | {"true slips": [*slips, np.roll(right, -1)]}).items():
            for answer in (each for each in some if (each != right).any()):
                explanations = grader.check(answer.tolist()).explanations
                found[kind].append([bool(explanations), any(e.is_confident for e in explanations)])
    return {kind: np.mean(each, axis=0) for kind, each in found.items()}


if __name__ == "__main__":
    for kind, (at_all, for_sure) in rates(problems=30, answers=20).items():
        print(f"{kind}: {at_all:.1%} explained, {for_sure:.1%} for sure")
