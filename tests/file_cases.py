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
    ("mixed_code_column.csv", "mixed with text in column 3 (code)", "--features 2,4"),
    ("headerless_ids.csv", "long whole numbers in column 1", "--features 3-4"),
    ("count_line_short.txt", "the table's size", "--skip-rows 1"),
    ("count_line_long.txt", "the size of the table", "--skip-rows 1"),
    ("count_line_same_width.csv", "the table's size", "--skip-rows 1"),
    ("transposed.csv", "each column were a point", "--transpose"),
    ("transposed_with_bias_row.csv", "each column were a point", "--transpose"),
    ("one_hot_targets.csv", "3 classes in the labels: 1, 2, 3", "--positive 3"),
    ("one_hot_named.csv", "3 classes in the labels: t1, t2, t3", "--positive t3"),
    ("one_hot_y.mat", "3 classes in the labels: 1, 2, 3", "--multiclass winner"),
    ("unnamed_pairs.npz", "could be arr_0, arr_2", "--sheet arr_0,arr_1"),
    ("long_ids_no_header.csv", "long whole numbers in column 1", "--features 3-4"),
    ("label_first_all_binary.txt", "could be column 1,", "--label 1"),
    ("first_row_0_1.csv", "3 classes in column 2 (y)", "--multiclass winner"),
    ("codes_and_gaps.csv", "mixed with text in column 3 (ticket)", "--features 2"),
    ("features_only.txt", "labels in a separate file", "--labels FILE"),
    ("labels_only.txt", "open the file with the features", "--labels FILE"),
]

_BASE = 5, [1, -4, 5.5]
# The file, its options, T and w.
RESULTS = [
    ("word_labels.mat", {}, 5, [1, -4, 5.5, 0]),
    ("table_and_workspace.mat", {}, *_BASE),
    ("table_and_one_vector.mat", {}, *_BASE),
    ("one_array_per_class.mat", {}, 5, [1, -3.5, 4]),
    ("unnamed_pairs.npz", {"sheet": "arr_0,arr_1"}, *_BASE),
    ("unnamed_pairs.npz", {"sheet": "arr_0"}, *_BASE),
    ("octave_text_train_test.mat", {}, *_BASE),
    ("long_ids_no_header.csv", {"features": "3-4"}, 5, [1, -3.75, 5.75]),
    ("label_first_all_binary.txt", {"label": 1}, 22, [-4, 3, 3, 2]),
    ("codes_and_gaps.csv", {"features": "2", "drop_incomplete": True}, 76, [34, -1]),
    ("yes_no_features.arff", {}, 7, [-1, 3, 0]),
    ("nfd_label.csv", {}, *_BASE),
]

NOT_TABLES = [
    "matlab_literal.txt",
    "records.json",
    "pairs_in_one_row.txt",
    "classes_side_by_side.csv",
    "records_indented.json",
    "class_blocks.txt",
    "pairs_then_labels.txt",
]
