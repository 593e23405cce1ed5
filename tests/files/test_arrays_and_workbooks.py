"""Arrays, packed files, ARFF, workbooks and labels in a file of their own."""

import gzip
import io
import random

import numpy as np
import openpyxl
import pytest
from scipy import sparse
from scipy.io import savemat

from file_cases import CASES, THE_SIX
from perceptron_core import InputError, train
from perceptron_core.base import limits

X, Y = map(np.array, THE_SIX)


@pytest.fixture
def file(tmp_path):
    def write(content, name="data"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write


def saved(save, *arrays, **more):
    save(buffer := io.BytesIO(), *arrays, **more)
    return buffer.getvalue()


def rows_of(path, **options):
    data = train(path, max_updates=0, **options).data
    return data.points.tolist(), data.labels.tolist()


@pytest.mark.parametrize(
    "content",
    [
        saved(np.save, np.column_stack([X, Y])),
        saved(np.savez, X, Y),
        saved(np.savez_compressed, x_train=X[:, None], y_train=Y, x_test=-X, y_test=-Y),
        saved(np.savez, data=X, weight=X[:, 0], target=np.where(Y > 0, "yes", "no")),
        saved(savemat, {"P": X.T, "T": Y > 0, "note": "six"}, do_compression=True),
        saved(savemat, {"X": sparse.csc_array(X), "y": Y}),
        gzip.compress((CASES / "named.arff").read_bytes()),
        "% 六\n@RELATION r\n@ATTRIBUTE '长' REAL\n@ATTRIBUTE b REAL\n@ATTRIBUTE c {正, 负}\n@DATA\n"
        + "".join(f"{a}, {b}, {'正' if y > 0 else '负'}\n" for (a, b), y in zip(X, Y, strict=True)),
    ],
    ids=range(8),
)
def test_each_kind_gives_the_six(file, content):
    assert rows_of(file(content)) == THE_SIX


def test_one_file_holds_the_training_and_the_test_points(file):
    path = file(saved(np.savez, x_train=X, y_train=Y, x_test=X, y_test=-Y))
    assert train(path, test=path).e_test == 1


def test_several_arrays_are_asked_about(file):
    path = file(saved(savemat, {"X": X, "y": Y, "Xval": -X, "yval": -Y}))
    with pytest.raises(InputError, match=r"could be X, Xval\. Use sheet='X'"):
        train(path)
    assert rows_of(path, sheet="Xval")[1] == (-Y).tolist()


ONE_HOT = np.eye(2)[(Y > 0) * 1]
WORDS = np.where(Y > 0, "yes", "no")
TABLE = np.column_stack([X, Y])


@pytest.mark.parametrize(
    "arrays",
    [
        {"X": X, "y": WORDS},  # a matrix of characters
        {"X": X, "y": WORDS.astype(object)},  # a cell array
        {"X": X, "y": ONE_HOT},
        {"P": X.T, "T": 2 * ONE_HOT.T - 1},
        {"data": TABLE, "output": -Y / 3, "w": [1, 2, 3], "options": {"eta": 1}},
        {"positive": X[:3], "negative": X[3:]},
        {"inputs": X, "d": Y, "weight": X[:, 0]},
    ],
    ids=range(7),
)
def test_labels_in_each_of_their_shapes(file, arrays):
    assert rows_of(file(saved(savemat, arrays))) == THE_SIX


def test_one_hot_labels_beside_the_points(file):
    assert train(X, ONE_HOT).data.labels.tolist() == Y.tolist()
    text = "no,yes\n" + saved(np.savetxt, ONE_HOT, delimiter=",").decode()
    for labels in (text, saved(np.save, ONE_HOT)):
        assert rows_of(CASES / "features_only.txt", labels=file(labels)) == THE_SIX


def test_arrays_that_leave_it_open_are_asked_about(file):
    path = file(saved(savemat, {"B": X[:3], "A": X[3:]}))
    with pytest.raises(
        InputError, match=r"could be B, A\. Use sheet='B,A' if each array is one class"
    ):
        train(path)
    assert rows_of(path, sheet="B,A") == THE_SIX
    path = file(saved(savemat, {"X": X, "a": -Y, "b": Y}))
    with pytest.raises(InputError, match=r"labels\? It could be a, b.*sheet='X,b'"):
        train(path)
    assert rows_of(path, sheet="X,b") == THE_SIX


def test_labels_that_cannot_be_read_are_not_passed_over(file):
    with pytest.raises(InputError, match="y looks like the labels"):
        train(file(saved(savemat, {"X": TABLE, "y": {"codes": Y}})))


def test_octaves_text_with_points_and_labels(file):
    blocks = (
        f"# name: {name}\n# type: matrix\n# rows: 6\n{saved(np.savetxt, array).decode()}\n\n"
        for name, array in (("X", X), ("y", Y))
    )
    note = "# name: note\n# type: string\n# elements: 1\n# length: 2\nhi\n"
    assert rows_of(file("# Created by Octave\n" + "".join(blocks) + note)) == THE_SIX


def test_hidden_columns_are_reported(file):
    book = openpyxl.Workbook()
    book.active.title = "Empty"
    book.active.row_dimensions[1].hidden = True
    sheet = book.create_sheet("Data")
    for row in TABLE.tolist():
        sheet.append(row)
    sheet.column_dimensions["B"].hidden = True
    notes = " ".join(train(file(saved(book.save))).summary()["notes"])
    assert ("hidden columns" in notes, "hidden rows" in notes) == (True, False)


def test_a_pickle_is_never_loaded(file, tmp_path):
    class Planted:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    objects = np.array([[Planted(), 1], [2, 3]], dtype=object)
    for content in (saved(np.save, objects), saved(np.savez, X=objects)):
        with pytest.raises(InputError, match="Python objects"):
            train(file(content))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(b"1,2,1\n" * 20_000),
        saved(np.savez_compressed, X=np.zeros((9_000, 2))),
        saved(savemat, {"X": np.zeros((9_000, 2))}, do_compression=True),
    ],
    ids=["gz", "npz", "mat"],
)
def test_the_limit_holds_for_the_unpacked_data(file, monkeypatch, content):
    for name in ("FILE_BYTES", "ARCHIVE_BYTES"):
        monkeypatch.setattr(limits, name, limits.Limit(100_000, getattr(limits, name).refusal))
    assert len(content) < 2_000
    with pytest.raises(InputError, match=r"unpack.*100,000"):
        train(file(content))


@pytest.mark.parametrize("name", ["arrays.npz", "packed.csv.gz", "named.arff", "list_one_line.txt"])
def test_damaged_files_end_in_a_result_or_a_message(file, name):
    rng, original = random.Random(name), (CASES / name).read_bytes()
    for _ in range(150):
        content, at = bytearray(original), rng.randrange(len(original))
        content[at : at + rng.choice([1, 1, 400])] = rng.randbytes(rng.randint(0, 2))
        try:
            assert set(rows_of(file(bytes(content)), features="1")[1]) <= {-1, 1}
        except InputError as error:
            assert len(str(error)) > 15


@pytest.mark.parametrize(
    "labels",
    [
        "1,1,1,0,0,0",
        "[1, 1, 1, -1, -1, -1]",
        "kind\nyes\nyes\nyes\nno\nno\nno\n",
        ",y\n0,1\n1,1\n2,1\n3,0\n4,0\n5,0\n",
        saved(np.save, Y),
    ],
    ids=range(5),
)
def test_labels_in_a_file_of_their_own(file, labels):
    assert rows_of(CASES / "features_only.txt", labels=file(labels)) == THE_SIX


def test_labels_must_fit_the_points(command, file):
    features, labels = CASES / "features_only.txt", CASES / "labels_only.txt"
    with pytest.raises(InputError, match="is 6, but the number of labels in data is 2"):
        train(features, labels=file("1\n0\n"))
    assert train(features, Y, test=(features, labels)).e_test == 0
    test = ["--test", features, "--test-labels", labels]
    assert "Test error: 0." in command("run", features, "--labels", labels, *test)[1]


def test_an_error_cell_is_called_that(file):
    book = openpyxl.Workbook()
    for row in (["a", "b", "label"], [1, 2, 1], [3, "#DIV/0!", -1], [5, 6, 1]):
        book.active.append(row)
    for content, row in ((saved(book.save), 3), ("a,b,label\n1,2,1\n3,#DIV/0!,-1\n5,6,1", 2)):
        with pytest.raises(
            InputError, match=rf"row {row}, column 2 \(b\), “#DIV/0!” is a spreadsheet's"
        ):
            train(file(content))


def test_images_with_the_digit_in_front(file):
    rng = np.random.default_rng(0)
    pixels = rng.integers(0, 256, (900, 400)) * (rng.random((900, 400)) < 0.2)
    pixels[:, [0, 1, -1]] = 0
    pixels[5, [1, -1]] = 255  # two values, but no label
    digits = rng.integers(0, 10, 900)
    path = file(saved(np.savetxt, np.column_stack([digits, pixels]), fmt="%d", delimiter=","))
    with pytest.raises(InputError, match="could be column 1, with 10 values"):
        train(path)
    assert rows_of(path, positive=3) == (pixels.tolist(), np.where(digits == 3, 1, -1).tolist())


def test_a_fault_far_down_a_long_file_is_found(file):
    lines = [f"{i % 7}.5,{i % 2}" for i in range(200_000)]
    lines[150_000] = "nan,1"
    with pytest.raises(InputError, match="row 150,001, column 1"):
        train(file("\n".join(lines)))


def test_a_table_and_a_vector_that_both_look_like_labels_are_asked_about(file):
    path = file(saved(savemat, {"fea": np.column_stack([X, [0, 1, 0, 1, 1, 0]]), "gnd": Y}))
    with pytest.raises(InputError, match="sheet='fea,gnd'; or label=3"):
        train(path)
    assert rows_of(path, sheet="fea,gnd")[1] == Y.tolist()
    assert rows_of(path, label=3)[1] == [-1, 1, -1, 1, 1, -1]


def test_flat_arrays_of_one_class_each_are_asked_about(file):
    path = file(saved(savemat, {"pos": X[:3].T, "neg": X[3:].T}))
    with pytest.raises(InputError, match=r"Is each column a point.*transpose=True; or sheet="):
        train(path)
    assert rows_of(path, transpose=True) == THE_SIX


@pytest.mark.parametrize("options", [{}, {"sheet": "x1,x2"}, {"sheet": "x1,x2,y"}])
def test_one_vector_for_each_feature(file, options):
    assert rows_of(file(saved(np.savez, x1=X[:, 0], x2=X[:, 1], y=Y)), **options) == THE_SIX


@pytest.mark.parametrize("kind", ["bool matrix", "int32 matrix", "cell"])
def test_octaves_other_kinds_of_labels(file, kind):
    text = "# name: X\n# type: matrix\n# rows: 6\n# columns: 2\n" + saved(np.savetxt, X).decode()
    text += f"\n\n# name: y\n# type: {kind}\n"
    if kind == "cell":
        cell = "# name: <cell-element>\n# type: sq_string\n# elements: 1\n# length: {}\n{}\n\n\n"
        text += "# rows: 6\n# columns: 1\n" + "".join(cell.format(len(w), w) for w in WORDS)
    else:
        text += "# ndims: 2\n 6 1\n" + "".join(f" {int(y > 0)}\n" for y in Y)
    assert rows_of(file(text)) == THE_SIX


@pytest.mark.parametrize("spelt", [("1", "0"), ("True", "False")])
def test_dummies_at_the_end_do_not_pass_for_the_label(file, spelt):
    one, zero = spelt
    dummies = [f"{one},{zero}", f"{zero},{one}"] * 3
    rows = (f"{y},{a},{b},{sex}" for y, (a, b), sex in zip(Y, X, dummies, strict=True))
    path = file("\n".join(["survived,age,fare,sex_F,sex_M", *rows]))
    with pytest.raises(InputError, match=r"\(survived\), or the one-hot .*label=1; or label=6"):
        train(path)
    assert train(path, label=1).data.names == ("age", "fare", "sex_F", "sex_M")
    assert train(path, label=6).data.names == ("survived", "age", "fare")


def test_a_typo_among_yes_and_no_is_named_with_its_row(file):
    with pytest.raises(InputError, match="row 3 has “yse”"):
        train(file("a,smokes,label\n1.5,yes,1\n2.5,no,-1\n0.5,yse,1\n3.5,no,-1"))
