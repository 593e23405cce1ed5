"""The command line."""

import csv
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pencil import LI_HANG
from perceptron_core import train

COLUMNS = (
    "t,row,label,x1,x2,score_before,w0,w1,w2,errors,loss,"
    "wf_dot_w,wf_dot_w_min,norm_w,norm_w_max,cosine,cosine_min,bound"
)
PROGRAM = [sys.executable, "-m", "perceptron_lab"]


def headless(**more):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in hidden} | more


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


@pytest.fixture
def trace(command, tmp_path):
    def of(*arguments):
        assert command("run", *arguments, "--trace", tmp_path / "trace.csv")[0] == 0
        return rows_of(tmp_path / "trace.csv")

    return of


def test_json_is_the_summary(command):
    status, output, _ = command("run", "--example", "li-hang", "--order", "first", "--json")
    notes = {"notes": ["The label is column 3. Class +1 is “1”, and −1 is “-1”."]}
    assert (status, json.loads(output)) == (0, train(*LI_HANG, order="first").summary() | notes)


def test_the_bundled_iris_gives_the_known_run(command):
    _, output, notes = command("run", "--example", "iris", "--features", "Sepal Length,2")
    assert "Converged: T = 1,518 ≤ R²/ρ² = 22,133.8" in output
    assert "Anderson" in notes


def test_the_trace_reads_as_on_paper(trace):
    rows = trace("--example", "li-hang", "--eta", "0.1")
    assert ",".join(rows[0]) == COLUMNS
    assert ",".join(rows[0].values()) == "0,,,,,,0,0,0,3,0,0,0,0,0,,,117"
    assert ",".join(rows[1].values()).startswith("1,1,1,3,3,0,0.1,0.3,0.3,1,0.7,")
    assert ",".join(rows[7].values()).startswith("7,3,-1,1,1,0.2,-0.3,0.1,0.1,0,0,")


def test_the_table_of_visits(command, tmp_path):
    command("run", "--example", "li-hang", "--visits", tmp_path / "a.csv")
    lines = (tmp_path / "a.csv").read_text().splitlines()
    assert lines[:3] == [
        "pass,row,label,x1,x2,score,output,updated,w0,w1,w2",
        "1,1,1,3,3,0,1,1,1,3,3",
        "1,2,1,4,3,22,1,0,1,3,3",
    ]
    assert (len(lines), lines[-1]) == (19, "6,3,-1,1,1,-1,-1,0,-3,1,1")
    latex = command("run", "--example", "li-hang", "--preset", "mit", "--table", "latex")[
        1
    ].splitlines()
    assert latex[1].endswith(r"update & $w_{1}$ & $w_{2}$ & $b$ \\")
    assert latex.count(r"\hline") == 6


def test_every_keeps_the_first_and_the_last_row(trace):
    whole = trace("--example", "and")
    assert trace("--example", "and", "--every", 7) == [whole[t] for t in (0, 7, 14, 18)]


def test_each_algorithm_adds_its_own_columns(trace):
    def last(*settings):
        rows = trace("--example", "li-hang", "--algorithm", *settings)
        assert ",".join(rows[0]).startswith(COLUMNS)
        return rows[-1]

    assert last("dual")["alpha"] == "5"
    assert [last("batch")[name] for name in ("row", "mistakes", "step0", "w0")] == [
        "",
        "1",
        "-1",
        "-7",
    ]
    assert [last("pocket")[name] for name in ("result_w0", "result_errors")] == ["-3", "0"]
    assert last("dual", "--kernel", "rbf")["w1"] == ""


def test_rows_left_out_still_count(trace, tmp_path):
    (data := tmp_path / "data.csv").write_text("3,3,1\n?,0,1\n4,3,1\n1,1,-1\n")
    assert [row["row"] for row in trace(data, "--drop-incomplete")[1:4]] == ["1", "4", "4"]


def test_test_error_and_predictions(command, tmp_path):
    (test := tmp_path / "test.csv").write_text("0,0,-1\n0.1,2.9,-1\n5,5,1\n9,9,1\n")
    out = tmp_path / "out.csv"
    _, output, _ = command(
        "run", "--example", "li-hang", "--test", test, "--predictions", out, "--json"
    )
    assert json.loads(output)["e_test"] == 0.25
    assert [(row["score"], row["prediction"]) for row in rows_of(out)[:2]] == [
        ("-3", "-1"),
        ("0", "1"),
    ]


def test_trials_csv_has_a_seed_that_repeats_each_run(command, tmp_path):
    source = ["--generate", "random-line", "--points", 15, "--preset", "caltech"]
    command("trials", *source, "--seed", 2, "--runs", 4, "--csv", tmp_path / "runs.csv")
    rows = rows_of(tmp_path / "runs.csv")
    assert len(rows) == 4
    for row in rows:
        _, output, _ = command("run", *source, "--seed", row["seed"], "--json")
        assert json.loads(output)["updates"] == int(row["updates"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("run", "Give a FILE"),
        ("run missing.csv", "Cannot read missing.csv"),
        ("run --example and --eta -1", "eta must be greater than 0"),
        ("run --example and --kernel poly", "kernel needs the dual"),
        ("run --example and --init -1,0", "need 3"),
        ("run --example and --trace no/such/folder.csv", "no folder"),
        ("run --example and --trace .", "Cannot write"),
        ("run --example iris --label colour", "no column “colour”"),
        ("run --generate blobs --points 1e9", "10,000,000"),
        ("trials --example and --runs 0", "runs must be"),
        ("render --example and --out a.jpg", ".png"),
        ("render --example and --out a.png --step 99", "limit of 18"),
    ],
)
def test_bad_input_exits_with_2(command, qapp, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, output, notes = command(*arguments.split())
    assert (status, output, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in notes


def test_the_data_file_is_never_overwritten(command, tmp_path):
    (data := tmp_path / "data.csv").write_text("1,1\n-1,0\n")
    assert command("run", data, "--trace", data)[0] == 2
    assert data.read_text() == "1,1\n-1,0\n"


def test_run_and_trials_import_no_qt():
    code = (
        "import sys; from perceptron_lab.cli import main;"
        "main(['run', '--example', 'and']); main(['trials', '--example', 'and', '--runs', '2']);"
        "sys.exit(any(name.startswith(('PySide6', 'pyqtgraph', 'numba')) for name in sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], env=headless(), capture_output=True).returncode
        == 0
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("more", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_without_a_display_it_says_what_to_do(more):
    done = subprocess.run(PROGRAM, env=headless(**more), capture_output=True, text=True)
    assert done.returncode == 2
    assert "need no display" in done.stderr


posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and links")


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_being_ended_leaves_no_partial_file(tmp_path, name):
    arguments = ["run", "--example", "xor", "--max-updates", "2e6", "--trace", tmp_path / "t.csv"]
    number = getattr(signal, name)
    with subprocess.Popen(
        PROGRAM + arguments,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while not list(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(number)
        assert "Traceback" not in process.communicate()[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (130, [])


@posix_only
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_trace_is_added_to_a_log(tmp_path, stream):
    (log := tmp_path / "log.txt").write_text("earlier\n")
    with log.open("a") as appended:
        arguments = ["run", "--example", "li-hang", "--trace", f"/dev/{stream}"]
        subprocess.run(PROGRAM + arguments, check=True, **{stream: appended})
    assert log.read_text().startswith("earlier\n")
    assert COLUMNS in log.read_text()


@posix_only
def test_links_as_the_output(command, tmp_path):
    (loop := tmp_path / "loop.csv").symlink_to(loop)
    status, _, notes = command("run", "--example", "and", "--trace", loop)
    assert (status, "Cannot write" in notes) == (2, True)
    (data := tmp_path / "data.csv").write_text("1,1\n-1,0\n")
    (tmp_path / "twin.csv").hardlink_to(data)
    assert "in use" in command("run", data, "--trace", tmp_path / "twin.csv")[2]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize("arguments", [["run", "--example", "and"], ["run", "--version"]])
def test_standard_output_on_a_full_disk(arguments):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(PROGRAM + arguments, stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.endswith("Cannot write the result: No space left on device.\n")


def test_a_damaged_compiler_cache_is_made_again(tmp_path):
    arguments = ["trials", "--example", "and", "--order", "shuffled", "--runs", "500", "--json"]

    def output():
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        done = subprocess.run(PROGRAM + arguments, env=environment, capture_output=True, check=True)
        return done.stdout

    first, cached = output(), list(tmp_path.rglob("*.nb[ic]"))
    for path in cached:
        path.write_bytes(b"damaged")
    assert cached
    assert output() == first
    assert all(path.read_bytes() != b"damaged" for path in cached)


def test_render_needs_no_display(tmp_path):
    arguments = ["render", "--example", "li-hang", "--out", tmp_path / "a.png"]
    subprocess.run(PROGRAM + arguments, env=headless(), check=True, capture_output=True)
    with Image.open(tmp_path / "a.png") as image:
        pixels = np.asarray(image.convert("RGB")).reshape(-1, 3)
    for class_colour in ([0x00, 0x72, 0xB2], [0xE0, 0x7B, 0x00]):
        assert (abs(pixels - class_colour).max(axis=1) < 12).sum() > 100


def test_vector_figures_hold_text_and_no_bitmaps(command, qapp, tmp_path):
    (data := tmp_path / "data.csv").write_text("<b>a&b</b>,c,label\n3,3,1\n4,3,1\n1,1,-1\n")
    for name in ("a.svg", "a.pdf"):
        assert command("render", data, "--out", tmp_path / name)[0] == 0
    drawing = ElementTree.parse(tmp_path / "a.svg").getroot()
    assert len({each.get("clip-path") for each in drawing.iter()} - {None}) <= 4
    stroked = [part for group in drawing.iter() if group.get("stroke") != "none" for part in group]
    assert "non-scaling-stroke" not in {part.get("vector-effect") for part in stroked}
    assert {"<b>a&b</b>", "3. So it must stop:"} <= {text.strip() for text in drawing.itertext()}
    assert not drawing.findall(".//{*}image")
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert b"/Subtype /Image" not in pdf


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="it needs rsvg-convert")
def test_an_svg_looks_right_on_a_machine_with_no_fonts(command, qapp, tmp_path):
    for name in ("a.svg", "a.png"):
        command("render", "--example", "and", "--stage", "canvas,proof", "--out", tmp_path / name)
    (fonts := tmp_path / "fonts.conf").write_text("<fontconfig/>")
    drawing = [
        "rsvg-convert",
        "-w",
        "2240",
        "-h",
        "1360",
        "-o",
        tmp_path / "b.png",
        tmp_path / "a.svg",
    ]
    subprocess.run(drawing, env=os.environ | {"FONTCONFIG_FILE": str(fonts)}, check=True)
    with Image.open(tmp_path / "a.png") as ours, Image.open(tmp_path / "b.png") as theirs:
        first, second = (np.asarray(each.convert("L").reduce(16), int) for each in (ours, theirs))
    assert abs(first - second).max() < 30


@pytest.mark.parametrize(
    ("encoding", "headline"),
    [
        ("cp1252", "T = 7 <= R²/rho² = 117"),
        ("ascii", "R^2/rho^2"),
        ("gbk", "≤ R^2/ρ^2"),
        ("utf-8", "≤ R²/ρ²"),
    ],
)
def test_piped_output_is_in_the_readers_code_page(encoding, headline):
    arguments = [*PROGRAM, "run", "--example", "li-hang"]
    done = subprocess.run(arguments, env=headless(PYTHONIOENCODING=encoding), capture_output=True)
    assert headline in done.stdout.decode(encoding)
    assert "Class +1 is" in done.stderr.decode(encoding)


@pytest.mark.parametrize("name", ["run", "check", "trials", "render", "sheets"])
def test_help_spells_out_every_symbol(name):
    done = subprocess.run(
        [*PROGRAM, name, "--help"], env=headless(PYTHONIOENCODING="ascii"), capture_output=True
    )
    assert (b"w <- w + eta" in done.stdout, re.findall(rb"\\[ux]\w+", done.stdout)) == (True, [])


def test_progress_is_shown_on_a_terminal_only(command, monkeypatch):
    monkeypatch.setattr("perceptron_lab.cli.console._QUIET_SECONDS", 0)
    arguments = ["trials", "--example", "and", "--order", "random", "--runs", 5]
    assert "Running trials" not in command(*arguments)[2]
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Running trials" in command(*arguments)[2]


def test_a_reader_that_has_seen_enough_is_no_fault():
    arguments = ["run", "--example", "xor", "--max-updates", "1900", "--table", "latex"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(PROGRAM + arguments, **pipes) as process:
        process.stdout.close()
        notes = process.stderr.read().splitlines()
    assert (process.returncode, len(notes)) == (0, 1), notes


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")
def test_a_file_that_another_program_holds_is_named_as_such(command, tmp_path):
    (path := tmp_path / "a.csv").write_text("precious")
    with path.open():
        status, _, notes = command("run", "--example", "and", "--trace", path)
    assert (status, "such as Excel" in notes, list(tmp_path.iterdir())) == (2, True, [path])


@pytest.mark.parametrize(
    ("system", "advice"), [("linux", "apt-get"), ("win32", "icu"), ("darwin", "macOS 12")]
)
def test_each_system_gets_its_own_advice_when_qt_fails(command, monkeypatch, system, advice):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "PySide6.QtCore", None)
        patch.setattr(sys, "platform", system)
        notes = command("render", "--example", "and", "--out", "a.png")[2]
    assert (advice in notes, "apt-get" in notes) == (True, system == "linux")


def test_a_gif_samples_a_long_run_and_holds_its_end(command, qapp, tmp_path):
    arguments = ["--example", "iris", "--features", "1,2", "--part", "plots"]
    command("render", *arguments, "--out", tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert 100 < gif.n_frames <= 120
        gif.seek(gif.n_frames - 1)
        assert gif.info["duration"] == 3000
        assert gif.convert("RGB").getpixel((1, 1)) == (255, 255, 255)
