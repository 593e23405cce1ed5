"""Takes the built installer through its whole life under Wine. It needs a display and xdotool."""

import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from installer import INSTALLER
from runtime import BUILD, ROOT, require, run
from wine import start_wine, wine

_WAIT_SECONDS = 120


def wait_until(what: str, has_happened: Callable[[], object]) -> None:
    give_up = time.monotonic() + _WAIT_SECONDS
    while not has_happened():
        if time.monotonic() > give_up:
            sys.exit(f"FAILED: {what}")
        time.sleep(0.5)
    print(f"ok: {what}", flush=True)


def windows(title: str) -> list[str]:
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    return subprocess.run(search, capture_output=True, text=True).stdout.split()


def double_click(path: Path) -> None:
    """Windows's shell decides what to run. What it starts must not hold on to our pipes."""
    quiet = subprocess.DEVNULL
    subprocess.run(
        ["wine", "start", "/unix", path], stdin=quiet, stdout=quiet, stderr=quiet, check=True
    )


def press(title: str, *keys: str) -> None:
    time.sleep(2)  # a window has its title before it takes keys
    run("xdotool", "windowactivate", "--sync", windows(title)[0], "key", *keys)


def close(title: str, key: str = "ctrl+q") -> None:
    press(title, key)
    wait_until("it closes", lambda: not windows(title))


def asks_where() -> list[str]:
    """Until the run is ready, there is nothing to export."""
    press("my lab.plab", "ctrl+e")
    time.sleep(5)
    return windows("Export: Trace")


def try_the_licences(folder: Path) -> None:
    (pyside,) = (folder / "licences").glob("[Pp]y[Ss]ide6*")
    notices = folder / "licences" / "Qt third-party notices" / "Qt Base.txt"
    wait_until("PySide6 has the LGPL", (pyside / "LGPL-3.txt").exists)
    wait_until("Qt has its notices", notices.exists)
    wait_until("no virtual keyboard", lambda: not [*folder.rglob("*[Vv]irtual[Kk]eyboard*")])


def try_an_edited_library(folder: Path) -> None:
    library = folder / "python" / "Lib" / "site-packages" / "PySide6" / "__init__.py"
    original = library.read_bytes()
    library.write_bytes(original + b"\nprint('edited')\n")
    said = wine(folder / "python" / "python.exe", "-I", "-c", "import PySide6")
    library.write_bytes(original)
    wait_until("an edited library file counts", lambda: "edited" in said)


def try_in_chinese(folder: Path) -> None:
    python = folder / "python" / "python.exe"
    command = ["wine", str(python), "-I", "-m", "perceptron_lab", "--language", "zh_CN"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe):
        wait_until("the window opens in Chinese", lambda: windows("未命名.*Perceptron Lab"))
        close("Perceptron Lab")
    wait_until("Qt has its own Chinese", lambda: [*folder.rglob("qtbase_zh_CN.qm")])


def try_while_it_is_open(folder: Path) -> None:
    """Started from the command line, which runs the other Python."""
    double_click(folder / "perceptron-lab.cmd")
    wait_until("perceptron-lab.cmd opens the window", lambda: windows("Untitled.*Perceptron Lab"))
    before = len([*folder.rglob("*.dll")])
    installing = subprocess.run(["wine", INSTALLER, "/S"], input=b"", capture_output=True)
    wine(folder / "uninstall.exe", "/S")  # it hands over to a copy of itself, and has no status
    time.sleep(10)
    if not installing.returncode or len([*folder.rglob("*.dll")]) != before:
        sys.exit("FAILED: the installer or the uninstaller went ahead under an open window.")
    print("ok: neither installer nor uninstaller goes ahead under an open window")
    close("Untitled.*Perceptron Lab")
    run("wineserver", "--wait")


def main() -> None:
    require("xdotool")
    start_wine(prefix := BUILD / "wine-for-installer", BUILD / "files" / "python")
    drive = prefix / "drive_c"
    for _ in range(2):  # the second time is an upgrade
        wine(INSTALLER, "/S")
    (folder,) = drive.glob("users/*/AppData/Local/Programs/Perceptron Lab")
    (shortcut,) = drive.glob("users/*/AppData/**/Start Menu/**/Perceptron Lab.lnk")
    try_the_licences(folder)

    double_click(shortcut)
    wait_until("the shortcut opens the window", lambda: windows("Untitled.*Perceptron Lab"))
    close("Perceptron Lab")

    # Windows adds a user's file types to the machine's. Wine 8 looks only at the machine's.
    for key in (".plab", "PerceptronLab.Lab"):
        wine(
            "reg",
            "copy",
            *(rf"{root}\Software\Classes\{key}" for root in ("HKCU", "HKLM")),
            "/s",
            "/f",
        )
    # A user's own files, in the worst of places.
    shutil.copy(ROOT / "tests" / "samples" / "version-1.plab", lab := folder / "my lab.plab")
    (damaged := folder / "python" / "damaged.plab").write_text("{")
    double_click(lab)
    wait_until("a lab opens on a double click", lambda: windows("my lab.plab"))
    wait_until("it asks where to export", asks_where)
    press("Export: Trace", "Return")
    trace = folder / "trace.csv"
    wait_until(
        "the trace has its 7 updates", lambda: trace.exists() and trace.read_text().count("\n") == 9
    )
    close("my lab.plab")
    double_click(damaged)
    wait_until("a damaged lab gives a message", lambda: windows("^Perceptron Lab$"))
    close("^Perceptron Lab$", "Return")
    said = wine(
        "cmd",
        "/c",
        f"Z:{folder}/perceptron-lab.cmd",
        "trials",
        "--example",
        "and",
        "--order",
        "random",
    )
    wait_until("the command line runs, with the compiled loop", lambda: "1,000" in said)

    try_in_chinese(folder)
    try_an_edited_library(folder)
    try_while_it_is_open(folder)

    wine(folder / "uninstall.exe", "/S")
    run("wineserver", "--wait")
    left = {path for path in folder.rglob("*") if path.is_file()}
    registry = (prefix / "user.reg").read_text(errors="replace")
    if left != {lab, damaged, trace} or shortcut.exists() or "PerceptronLab" in registry:
        sys.exit(f"FAILED: after uninstalling, there are {sorted(left)[:9]}, or a shortcut or key.")
    print("ok: it uninstalls, and the user's files stay")


if __name__ == "__main__":
    main()
