"""Typed weights, each with whether it is right. The quiz, `check` and the web player all mark them.

Each run has one point, and so one update, which gives the weights in its comment.
"""

from perceptron_core.course.questions.table import QUESTIONS

CASES = [
    (
        {"point": [1.951, -0.5]},  # (1, 1.951, −0.5)
        {
            "1, 1.951, -0.5": True,
            "1, 1.95, -0.5": True,
            "1 1.95 −1/2": True,
            "1; 1,95; -0,5": True,
            "1 1,95 -0,5": True,
            "1, 1.951, -½": True,
            "1.00, 1.950, -0.50": False,
            "1, 2, -0.5": False,
            "1, 1.9, -0.5": False,
            "1, 2, -1": False,
            "w = [1, 1.951, -.5]": True,
            "w_t = (1, 1.951, -0.5)": True,
            "w2 = -0.5, w0 = 1, w1 = 1.951": True,
            "w₁ = 1.951, w₂ = -0.5, b = 1": True,
            "w = (1.951, -0.5), b = 1": True,
            "1.951, -0.5, 1": False,
            "1, 1951e-3, -5e-1": True,
        },
    ),
    (
        {"point": [1.9511, 3.4]},  # (1, 1.9511, 3.4)
        {"1, 1.97, 3.4": False, "1, 1.951, 3.4": True, "1, 1.95, 3": False, "1, 2, 3": False},
    ),
    (
        {"point": [2, 3], "show_bias": "apart", "x0": 2},  # w = (2, 3), b = 4
        {
            "w = (2, 3), b = 4": True,
            "b = 4, w = (2, 3)": True,
            "2, 3, 4": True,
            "4, 2, 3": False,
            "w = (2, 3), b = 2": False,
        },
    ),
    (
        {"point": [2, 1], "eta": 1 / 3, "show_bias": "last"},  # (2/3, 1/3, 1/3)
        {
            "2/3, 1/3, 1/3": True,
            "0.67, 0.33, 0.33": True,
            "0.667, 1/3, 0.333": True,
            "0.7, 0.3, 0.3": False,
            "0.66, 0.33, 0.33": False,
            "67/100, 0.33, 0.33": False,
            "w0 = 1/3, w1 = 2/3, w2 = 1/3": True,
        },
    ),
]


def reply(kind, now, guess):
    """Mark a guess that was pasted into the first box. None stands for the button beside them."""
    question = QUESTIONS[kind]
    if guess is None:
        return question.alternative.mark(now)
    return question.reply_to(now, [guess] + [""] * (len(question.boxes(now)) - 1))


def is_ambiguous(guess):
    """Decimal commas can be read only with one number in each box."""
    return ";" in guess or guess == "1 1,95 -0,5"
