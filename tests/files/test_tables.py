"""Tables as people really save them."""

import io
import random

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron_core import InputError, train
from perceptron_core.base import limits
from perceptron_core.files.columns.choose import choose
from perceptron_core.files.columns.matching import choose_like
from perceptron_core.files.points_csv import points_csv
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.files.tables.reader import read_table

POINTS, LABELS = [[1.5, -2], [3, 4.25], [-0.5, 6]], [1, -1, 1]


def read(content, **options):
    content = content.encode() if isinstance(content, str) else content
    return choose(read_table(content, ReadOptions(**options)), ReadOptions(**options))


def notes_of(data):
    return " ".join(map(str, data.notes))


def workbook(*sheets):
    book = openpyxl.Workbook()
    for index, rows in enumerate(sheets):
        sheet = book.active if index == 0 else book.create_sheet(f"Data{index}")
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


SAME_TABLE = {
    "plain": "1.5,-2,1\n3,4.25,-1\n-0.5,6,1",
    "zero and one": "1.5 -2 1\r3 4.25 0\r-.5 6 1\r",
    "mixed spaces and tabs": " 1.5  -2\t+1\n3 4.25\t-1\n-0.5 \t6\t1.0\n",
    "a remark at the side": "1.5,-2,1,,\n3,4.25,-1,,\n-0.5,6,1,,check this\n,,,,and this",
    "accounting": "```\n$1.50,(2),1\n$3.00,4.25,(1)\n0.5-,6,1\n```",
    "full width": "１．５，－２，１\n３，４．２５，－１\n－０．５，６，１",
    "a Chinese keyboard": "1。5，-2，1\n3,4。25，-1\n-0。5，6,1",
    "fractions": "3/2 -2 1\n3 17/4 -1\n-½ 6 1",
    "a numpy array": "X = np.array([[1.5, -2, 1],  # first\n  [3, 4.25, -1],\n  [-0.5, 6, 1]])\n",
    "as numpy prints it": "[[ 1.5  -2.    1.  ]\n [ 3.    4.25 -1.  ]\n [-0.5   6.    1.  ]]",
    "a MATLAB matrix": "D = [1.5 -2 1; 3 4.25 -1; ...\n -0.5 6 1];",
    "pairs of point and label": "[((1.5, -2), 'yes'), ((3, 4.25), 'no'), ((-0.5, 6), 'yes')]",
    "a word and its negation": "1.5,-2,admitted\n3,4.25,not admitted\n-0.5,6,admitted",
    "a column of remarks": "a,b,ok,Remarks\n1.5,-2,1,fine\n3,4.25,0,fine\n-0.5,6,1,fine",
    "Markdown": "|y|a|b|\n|---|--:|---|\n| 1 | 1.5 | -2 |\n| 0 | 3 | 4.25 |\n| 1 | -0.5 | 6 |",
    "pairs in cells": 'x,y\n"(1.5,-2)",1\n"(3,4.25)",-1\n"(-0.5,6)",1',
    "a numbered list": "1. (1.5, -2) +1\n2. (3, 4.25) -1\n3. (-0.5, 6) +1",
    "three numbered rows": "i,x1,x2,y\n1,1.5,-2,1\n2,3,4.25,-1\n3,-0.5,6,1",
    "y in front": "y,x1,x2\n1,1.5,-2\n0,3,4.25\n1,-0.5,6",
    "tabs that line up": "1.5\t\t-2\t1\n3\t4.25\t\t\t-1\n-0.5\t6\t1\n",
    "German Excel": (
        "sep=;\r\nGröße;Maß;Klasse;\r\n1,5;-2;ja;\r\n;;;\r\n3;4,25;nein;\r\n-0,5;6;ja;\r\n"
    ).encode("cp1252"),
    "decimal commas and spaces": "1,5 -2 1\n3 4,25 -1\n-0,5 6 1\n",
    "quoted decimal commas": '"1,5",-2,1\n3,"4,25",-1\n"-0,5",6,1\n',
    "UTF-16": "a\tb\tlabel\r\n1.5\t−2\tTRUE\r\n3\t4.25\tFALSE\r\n−0.5\t6\ttrue".encode("utf-16"),
    "R write.csv": '"","a","b","y"\n"1",1.5,-2,"Yes"\n"2",3,4.25,"No"\n"3",-0.5,6,"Yes"\n',
    "R write.table": '"a" "b c" "y"\n"1" 1.5 -2 1\n"2" 3 4.25 -1\n"3" -0.5 6 1\n',
    "pandas without names": ",0,1,2\n0,1.5,-2.0,1\n1,3.0,4.25,-1\n2,-0.5,6.0,1\n",
    "pandas without index": "0,1,2\n1.5,-2.0,1\n3.0,4.25,-1\n-0.5,6.0,1\n",
    "numpy": "# a b label\n1.50e+00 -2.00e+00 1.00e+00\n3e0 4.25e0 -1e0\n-5e-01 6e0 1e0 # note\n",
    "MATLAB": "% data\n   1.5000000e+00  -2.0000000e+00   1;\n   3   4.25  -1;\n  -0.5   6   1;\n",
    "Orange": (
        "k\ta\tnote\tb\nd\tc\tc\tc\nclass\t\tmeta\t\nz\t1.5\t9\t-2\ny\t3\t8\t4.25\nz\t-0.5\t7\t6\n"
    ),
    "title and units": (
        "\ufeffMy data, 2024\n\nweight,height,Class\n(kg),cm,\n1.5,-2,+\n3,4.25,-\n-0.5,6,+\n"
    ),
    "title of three words": "Week three data\nx y class\n1.5 -2 4\n3 4.25 2\n-0.5 6 4\n",
    "label first, id and text": "TARGET,ID,a,who,b\n1,7,1.5,x y,-2\n0,8,3,z,4.25\n1,9,-0.5,w,6\n",
    "the only two-valued column": "1,1.5,-2\n0,3,4.25\n1,-0.5,6\n",
    "LIBSVM": "+1 1:1.5 2:-2 \n-1 2:4.25 1:3 # note\n\n+1 qid:3 1:-0.5 2:6\n",
    "LIBSVM from 0": "# written by a program\n1 0:1.5 1:-2\n0 0:3 1:4.25\n1 0:-0.5 1:6\n",
    "xlsx": workbook(
        [["Read me"]],
        [
            ["Title"],
            [],
            [None, "a", "b", "label"],
            [None, 1.5, -2, True],
            [None, 3, "4.25", False],
            [None, -0.5, 6, True],
        ],
    ),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_every_form_gives_the_same_points(form):
    data = read(SAME_TABLE[form])
    assert (data.points.tolist(), data.labels.tolist()) == (POINTS, LABELS)


def test_names_and_decisions_are_reported():
    assert read(SAME_TABLE["German Excel"]).names == ("Größe", "Maß")
    assert read(SAME_TABLE["title and units"]).names == ("weight", "height")
    notes = notes_of(read(SAME_TABLE["label first, id and text"]))
    assert all(part in notes for part in ("column 2 (ID)", "column 4 (who)", "column 1 (TARGET)"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x1,x2,label\n", "only a header"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12", "Git LFS pointer"),
        ("\n<!DOCTYPE html>\n<html>\n<p>1, 2</p>", "a web page"),
        ('{"x": 1, "y": 2}\n{"x": 3, "y": 4}', "JSON"),
        ("{\\rtf1\\ansi\n1,2,1\\\n3,4,0}", "rich text"),
        ("# data\nimport numpy\nx = 1, 2", "program code"),
        ("class A\n1 2\n3 5\nclass B\n5 6\n7 9", "classes in blocks"),
        ("just some words\nand more of them", "No column contains numbers"),
        ("1\n2\n3", "only one column"),
        ("1,2,1", "a single point"),
        ("-1 0 0\n-1 0 1\n-1 1 0\n+1 1 1", "could be column 1, .*; or column 3"),
        ("+1 3 3\n+1 4 3\n-1 1 1", "could be column 1, .*; or column 3"),
        ("Probe,a,b,y\n1,3,3,1\n2,4,3,1\n3,1,1,-1", "column 1 .*row numbers.*may be a feature"),
        ("a,b,label\n1,12 kg,1\n2,7.5 kg,0\n4,9 kg,1", r"cells of column 2 \(b\).*features='1' "),
        ("class,age,alive\n1,30,0\n2,41,1\n3,22,0\n1,9,1", r"\(class\), with 3.*\(alive\), with 2"),
        ("a,b,label\n0,1.5,1\n1,2.5,1\n0,3.5,1", r"same value in column 3.*column 1 \(a\)"),
        ("# sizes\n\n4 2\n1.5 2 1\n2.5 3 1\n3.5 1 0\n4.5 2 0", "skip_rows=3"),
        ("1.2,abc,1\n3,4,-1\n5,6,1", "row 1, column 2, “abc” is not a number"),
        ("?,?,yes\n3,4,no\n5,6,yes", "row 1, column 1"),
        ("a,b,y\n?,?,?\n3,4,-1\n5,6,1", r"row 1, column 1 \(a\)"),
        ("950;1\n1.200;0", "Choose the decimal mark"),
        ("#N/A,2,1\n3,4,-1\n5,6,1", "row 1, column 1"),
        ("a,b,label\n1,2,1\n3,,-1\n5,6,1", r"row 2, column 2 \(b\), the cell is empty"),
        ("1 2\t1\n3 4\t-1\n5 6\t1\n7 8\t1\nSum\t2", "row 5, column 1, “Sum”"),
        ("1,2,1\n3,4\n5,6,-1\n7,8,1", "row 2, column 3"),
        ("1,2,1\n3,4,x\n5,6,-1\n7,8,1", "row 2, column 3"),
        ("1,2,1\n3,4,5,-1\n5,6,1\n7,8,1", "Row 2 has 4 cells"),
        ("1,2,1\n3,nan,-1\n5,6,1", "row 2, column 2"),
        ("1,2,1\n3,1_0,-1\n5,6,1", "row 2, column 2"),
        ("1,234\t5\t1\n2,345\t6\t-1", "Choose the decimal mark"),
        ("1.1,2.2,3.3\n4.4,5.5,6.6\n7.7,8.8,9.9", "Which column is the label"),
        ("1 1:2 2:x\n-1 1:3 2:1", "Row 1: “2:x”"),
        ("1 1:2 99999999999:1\n-1 1:3", "Too many features"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text table"),
        (b"PK\x03\x04 broken", "not a workbook"),
    ],
)
def test_faults_are_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def many_rows(line):
    return "\n".join(
        line.format(id=37 * i % 101, n=i + 1, x=i + 0.5, y=1 + i % 2) for i in range(20)
    )


@pytest.mark.parametrize(
    "content",
    [
        "x\tterm\tlabel\n" + many_rows("{x}\t36 months\t{y}"),
        "x\tlabel\tterm\n" + many_rows("{x}\t{y}\t36 months"),
        many_rows("{x},1 Jan 2020,{y}"),
        many_rows("{x} {y}"),
        "x,Probe,y\n" + many_rows("{x},{n},{y}"),
        "0,1\n" + many_rows("{x},{y}"),
        '"x" "y"\n' + many_rows('"{id}" {x} {y}'),
    ],
)
def test_look_alikes_do_not_become_features_or_points(content):
    assert read(content).points.tolist() == [[i + 0.5] for i in range(20)]


def test_rows_that_might_be_something_else_are_reported():
    assert "1 comment line with numbers" in notes_of(read("1,2,1\n#3,4,0\n5,6,0"))
    assert "read as a point" in notes_of(read("0,1,2\n3,4,1\n5,6,2"))


def test_what_only_looks_like_a_counter_or_an_id_is_kept():
    assert read("1,5,1\n2,3,1\n3,8,-1\n4,1,-1\n5,2,1").features == 2
    assert read("x1,x2,label\n" + many_rows("{n},{x},{y}")).features == 2
    assert read("index,b,label\n3,1,1\n3,2,0\n5,1,1\n3,4,0").features == 2
    assert read("1,2,1\n2,1,1").labels.tolist() == [1, 1]


def test_a_transposed_table_may_have_names_and_a_title():
    data = read("Week 3\na,1.5,3,-0.5\nb,-2,4.25,6\nkind,yes,no,yes", transpose=True)
    assert (data.points.tolist(), data.labels.tolist(), data.names) == (POINTS, LABELS, ("a", "b"))


def test_a_truth_table():
    data = read("a,b,and\nFALSE,TRUE,FALSE\nTRUE,TRUE,TRUE\nTRUE,FALSE,FALSE")
    assert (data.points.tolist(), data.labels.tolist()) == ([[0, 1], [1, 1], [1, 0]], [-1, 1, -1])


def test_yes_and_no_are_features():
    content = "age,smokes,sex,label\n30,Yes,f,1\n41,no,m,0\n52,NO,f,1\n"
    data = read(content)
    assert data.points.tolist() == [[30, 1], [41, 0], [52, 0]]
    assert "In column 2 (smokes), yes is read as 1" in notes_of(data)
    test = choose_like(read_table(b"age,smokes\n7,no", ReadOptions()), data, False)
    assert test.points.tolist() == [[7, 0]]
    assert read("a,b,y\ny,n,n\ny,y,y\nn,y,n").points.tolist() == [[1, 0], [1, 1], [0, 1]]
    with pytest.raises(InputError, match=r"row 4, column 2 \(smokes\), “\?” marks a missing"):
        read(content + "9,?,m,0")


def test_one_hot_columns_that_are_features_stay_features():
    rows = ["1,0,0,1.5,1", "0,1,0,2.5,0", "0,0,1,3.5,1", "1,0,0,4.5,0"]
    assert read("\n".join(rows)).features == 4
    assert read("a,b,y\n0,0,1\n0,1,0\n1,0,1\n1,1,0").features == 2  # y is not b


def test_one_hot_columns_in_front_or_in_a_pair_are_the_label():
    assert read("0,1,1.5,-2\n1,0,3,4.25\n0,1,-0.5,6").labels.tolist() == LABELS
    data = read("a,b,no,yes\n1.5,-2,0,1\n3,4.25,1,0\n-0.5,6,0,1")
    assert (data.points.tolist(), data.labels.tolist()) == (POINTS, LABELS)


def test_one_hot_columns_beside_remarks_with_a_gap_or_with_a_class_that_has_no_row():
    rows = [
        "id,a,b,no,yes,maybe,Remarks",
        "7,1.5,-2,0,1,0,x",
        "8,3,4.25,1,0,0,y",
        "9,-0.5,6,0,1,0,z",
    ]
    for more in ([], ["10,5,5,?,0,0,w"]):
        data = read("\n".join(rows + more), drop_incomplete=True)
        assert (data.points.tolist(), data.labels.tolist()) == (POINTS, LABELS)


def test_a_first_column_of_0_and_1_is_named_among_others_like_it():
    rows = np.random.default_rng(0).integers(0, 2, (20, 6))
    assert "label=1" in notes_of(read("\n".join(" ".join(map(str, row)) for row in rows)))


def test_thousands():
    assert read('"1,234.5",2,1\n"2,000",3,0').points[:, 0].tolist() == [1234.5, 2000]
    assert read("1.234,5;2;1\n2.000;3;0").points[:, 0].tolist() == [1234.5, 2000]
    assert read("1,234\t5\t1\n2,345\t6\t0", decimal="comma").points[0, 0] == 1.234


def test_choosing_classes_keeps_the_files_row_numbers():
    content = "x,kind\n1,a\n2,b\n?,c\n4,B\n5,c\n6,a\n"
    pair = read(content, positive="A", negative="b")
    assert (pair.file_rows.tolist(), pair.labels.tolist()) == ([1, 2, 4, 6], [1, -1, -1, 1])
    rest = read(content, positive="c", drop_incomplete=True)
    assert (rest.file_rows.tolist(), rest.labels.tolist()) == ([1, 2, 4, 5, 6], [-1, -1, -1, 1, -1])


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("kind,b,a\ncat,2,1\ncat,4,3", [1, 1]),
        ("1,2,dog\n3,4,cat", [-1, 1]),
        ("a,b\n1,2\n3,4", [0, 0]),
        ("1,2\n3,4", [0, 0]),
    ],
)
def test_a_test_file_is_read_like_the_training_file(content, labels):
    training = read("a,b,kind\n1,2,cat\n3,4,dog", positive="cat")
    test = choose_like(read_table(content.encode(), ReadOptions()), training, False)
    assert (test.points.tolist(), test.labels.tolist()) == ([[1, 2], [3, 4]], labels)


def test_test_columns_are_matched_by_name_or_else_say_so():
    training = read("1,2,1\n3,4,0")
    swapped, other = (
        choose_like(read_table(header + b"\n2,1,1\n4,3,0", ReadOptions()), training, False)
        for header in (b"X2,X1,label", b"p,q,label")
    )
    assert swapped.has_rows_of(training)
    assert "matched by position" in notes_of(other)


@pytest.mark.filterwarnings("ignore:Test file. Left out 6 features")
def test_test_files_may_differ_in_harmless_ways(tmp_path):
    (tmp_path / "train").write_text("+1 1:1 3:1\n-1 1:-1\n")
    for content in ("1 1:2\n0 1:-2\n", "+1 1:2 9:5\n-1 1:-2\n"):
        (tmp_path / "test").write_text(content)
        assert train(tmp_path / "train", test=tmp_path / "test").e_test == 0
    (tmp_path / "test").write_text("7 1:2\n")
    with pytest.raises(InputError, match="class “7”"):
        train(tmp_path / "train", test=tmp_path / "test")


def test_wide_sparse_files_run_with_their_bound(tmp_path):
    rng = np.random.default_rng(0)
    lines = [
        f"{rng.choice([-1, 1])} "
        + " ".join(f"{j}:{rng.random():.7f}" for j in sorted(rng.choice(49_999, 40, False) + 1))
        for _ in range(200)
    ]
    (tmp_path / "wide").write_text("\n".join(lines) + " 50000:1")
    run = train(tmp_path / "wide")
    assert (run.data.features, run.outcome) == (50_000, "converged")
    assert run.updates <= run.bound
    assert run.predict(run.data.points).tolist() == run.data.labels.tolist()
    run.write_csv(tmp_path / "trace.csv")
    assert (tmp_path / "trace.csv").read_text().startswith("t,row,label,score_before,errors,")


def test_exported_names_stay_text_and_read_back(tmp_path):
    data = read('=1+1,"a,b",label\n0.1,2,yes\n3,1e-7,no')
    points_csv(data).write(tmp_path / "points.csv")
    assert (tmp_path / "points.csv").read_text() == '\'=1+1,"a,b",label\n0.1,2,1\n3,1e-7,-1\n'
    assert read((tmp_path / "points.csv").read_bytes()).names == data.names


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit is 300,000,000"):
        train(tmp_path / "huge.csv")


@st.composite
def written_tables(draw):
    width = draw(st.integers(1, 4))
    number = st.integers(-99_999, 99_999).map(lambda hundredths: hundredths / 100)
    points = draw(
        st.lists(st.lists(number, min_size=width, max_size=width), min_size=3, max_size=9)
    )
    labels = [1, -1] + [draw(st.sampled_from([1, -1])) for _ in points[2:]]
    separator = draw(st.sampled_from([",", ", ", ";", "\t", " ", "  \t ", "|"]))
    words = draw(
        st.sampled_from([("-1", "+1"), ("0", "1"), ("2", "4"), ("No", "Yes"), ("cat", "dog")])
    )
    mark = "." if "," in separator else draw(st.sampled_from(".,"))
    minus, quote = draw(st.sampled_from("-−")), draw(st.sampled_from(["", '"']))
    rows = [
        [f"{x:.2f}".replace(".", mark).replace("-", minus) for x in point] + [words[label > 0]]
        for point, label in zip(points, labels, strict=True)
    ]
    if draw(st.booleans()):
        rows.insert(
            0, [f"länge{j}" for j in range(width)] + [draw(st.sampled_from(["y", "Label"]))]
        )
    end = separator * draw(st.booleans())
    lines = [separator.join(quote + cell + quote for cell in row) + end for row in rows]
    lines.insert(draw(st.integers(0, len(lines))), draw(st.sampled_from(["", "# a remark", "  "])))
    lines.insert(0, draw(st.sampled_from(["", "Measurements"])))
    text = draw(st.sampled_from(["\n", "\r\n", "\r"])).join(lines)
    encodings = ["utf-8", "utf-8-sig", "utf-16"] + ["cp1252"] * (minus == "-")
    return text.encode(draw(st.sampled_from(encodings))), points, labels


@given(written_tables())
def test_written_tables_read_back(case):
    content, points, labels = case
    data = read(content)
    assert (data.points.tolist(), data.labels.tolist()) == (points, labels)


@pytest.mark.parametrize("form", SAME_TABLE)
def test_damaged_tables_end_in_a_result_or_a_message(form):
    rng, original = random.Random(form), SAME_TABLE[form]
    original = original.encode() if isinstance(original, str) else original
    pieces = [
        b"",
        b",",
        b";",
        b"\n",
        b'"',
        b"\t",
        b" ",
        b":",
        b"#",
        b"1e999",
        b"\xff",
        b"\0",
        b"label",
        b"-",
    ]
    for _ in range(120):
        content = bytearray(original)
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(content) + 1)
            content[at : at + rng.choice([0, 1, 1, 12])] = rng.choice(pieces)
        try:
            data = read(bytes(content))
        except InputError as error:
            assert len(str(error)) > 15
        else:
            assert np.isfinite(data.points).all()
            assert set(data.labels) <= {-1, 1}
