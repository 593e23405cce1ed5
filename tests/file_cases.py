"""Small files in the shapes of real ones, with the right result of each."""

from pathlib import Path

CASES = Path(__file__).parent / "cases"
THE_SIX = (
    [[1.5, 2.5], [2.2, 3.1], [0.7, 2.9], [4.1, 0.6], [3.8, 1.2], [5, 0.3]],
    [1, 1, 1, -1, -1, -1],
)

# The file, and the options with which it gives the six.
SIX = [
    *(
        (name, {})
        for name in (
            "signs_chinese.csv",
            "list_one_line.txt",
            "list_rows_no_commas.txt",
            "tuples_label.txt",
            "quoted_lines.csv",
            "quoted_remark.csv",
            "named.arff",
            "arrays.npz",
            "arrays.mat",
            "packed.csv.gz",
            "hidden_sheet.xlsx",
        )
    ),
    ("count_line_short.txt", {"skip_rows": 1}),
    ("count_line_long.txt", {"skip_rows": 1}),
    ("count_line_same_width.csv", {"skip_rows": 1}),
    ("transposed.csv", {"transpose": True}),
    ("features_only.txt", {"labels": CASES / "labels_only.txt"}),
]

# The file, what its question says, and the flag that settles it.
QUESTIONS = [
    ("label_first_constant_last.csv", "could be column 1,", "--label 1"),
    ("digits_first_constant_last.csv", "could be column 1,", "--label 1"),
    ("outcome_not_last.csv", "column 1 (Passed)", "--label 1"),
    ("mixed_code_column.csv", "(code) mixes numbers with codes", "--features 2,4"),
    ("headerless_ids.csv", "Column 1 holds long whole numbers", "--features 3-4"),
    ("count_line_short.txt", "the table's size", "--skip-rows 1"),
    ("count_line_long.txt", "a line of sizes", "--skip-rows 1"),
    ("count_line_same_width.csv", "the table's size", "--skip-rows 1"),
    ("transposed.csv", "each column were a point", "--transpose"),
    ("features_only.txt", "labels stand in a file of their own", "--labels FILE"),
    ("labels_only.txt", "open that of the features", "--labels FILE"),
]

NOT_TABLES = [
    "matlab_literal.txt",
    "records.json",
    "pairs_in_one_row.txt",
    "classes_side_by_side.csv",
]
