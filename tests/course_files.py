"""Real course files and their answers, as published or computed independently."""

from pytest import approx

IRIS = {"features": "1,2", "positive": "Iris-versicolor", "negative": "Iris-setosa"}
IRIS_RESULT = {"updates": 1518, "weights": [-124, 79, -100.7], "bound": approx(22133.8, abs=0.05)}
OVERLAP = {"positive": "Iris-virginica", "negative": "Iris-versicolor"}
NOT_SEPARABLE = {"separable": False, "bound": None}

RUNS = [
    (
        "hw1_15_train.dat",
        {},
        {
            "points": 400,
            "updates": 45,
            "last_row": 136,
            "weights": [-3, 3.0841436, -1.583081, 2.391305, 4.5287635],
            "rho": approx(0.066458, abs=1e-6),
            "bound": approx(952.002, abs=1e-3),
        },
    ),
    ("hw1_15_train.dat", {"ties": "positive"}, {"updates": 41}),
    ("hw1_15_train.dat", {"order": "first"}, {"updates": 60}),
    ("hw1_18_train.dat", {}, NOT_SEPARABLE),
    (
        "mlia_ch06_testSet.txt",
        {},
        {"updates": 47, "weights": [-23, 4.459868, -3.711405], "bound": approx(1546.2, abs=0.05)},
    ),
    ("iris.data", IRIS, IRIS_RESULT),
    ("iris.tab", IRIS, IRIS_RESULT),
    ("iris.data", OVERLAP, NOT_SEPARABLE),
    ("iris.tab", OVERLAP, NOT_SEPARABLE),
    (
        "sonar.csv",
        {},
        {"features": 60, "updates": 2_729_231, "bias": 219, "bound": approx(1.41e7, rel=1e-3)},
    ),
    ("banknote_authentication.csv", {}, NOT_SEPARABLE),
    ("ex2data1.txt", {}, NOT_SEPARABLE),
    ("ex2data2.txt", {}, NOT_SEPARABLE),
    ("heart_scale", {}, {"points": 270, "features": 13} | NOT_SEPARABLE),
    (
        "breast-cancer-wisconsin.data",
        {"features": "2-10", "drop_incomplete": True},
        {"points": 683, "features": 9} | NOT_SEPARABLE,
    ),
    ("Heart_R_writecsv.csv", {"drop_incomplete": True}, {"points": 299, "features": 11}),
]

QUESTIONS = [
    ("iris.data", "3 classes"),
    ("iris.tab", "3 classes"),
    ("breast-cancer-wisconsin.data", "row 24, column 7, “?”"),
    ("Heart_R_writecsv.csv", "(Ca), “NA”"),
]

_HW18 = {"order": "random", "ties": "negative", "test": "hw1_18_test.dat"}
TRIALS = [
    (
        "hw1_15_train.dat",
        {"order": "shuffled", "ties": "negative"},
        2000,
        "updates",
        "mean",
        approx(40, abs=1),
    ),
    (
        "hw1_18_train.dat",
        _HW18 | {"algorithm": "pocket", "max_updates": 50},
        2000,
        "e_test",
        "mean",
        approx(0.131, abs=0.005),
    ),
    (
        "hw1_18_train.dat",
        _HW18 | {"max_updates": 50},
        2000,
        "e_test",
        "mean",
        approx(0.355, abs=0.015),
    ),
    (
        "hw1_18_train.dat",
        _HW18 | {"algorithm": "pocket", "max_updates": 100},
        2000,
        "e_test",
        "mean",
        approx(0.115, abs=0.004),
    ),
    (
        "ntu2023s_hw1_train.dat",
        {"ties": "negative", "stop_after_correct": 1024},
        1000,
        "updates",
        "median",
        approx(449, abs=12),
    ),
]


def flags(options, folder):
    for name, value in options.items():
        yield "--" + name.replace("_", "-")
        if value is not True:
            yield folder / value if name == "test" else value
