"""Runs the tests under Wine: .venv/bin/python scripts/windows/run_tests.py [pytest's arguments]"""

import os
import subprocess
import sys

from runtime import BUILD, ROOT, build_runtime, install_wheels, site_packages
from wine import start_wine

_FOR_TESTS = (
    "pytest",
    "pytest-qt",
    "hypothesis",
    "markdown-it-py",
    "openpyxl",
    "pandas",
    "scikit-learn",
)
_OURS = ("app", "core", "assets")


def main() -> int:
    runtime = BUILD / "python"
    build_runtime(runtime)
    install_wheels(runtime, *_FOR_TESTS)
    start_wine(BUILD / "wine", runtime)
    # The checkout goes before the installed wheel, so that its doctests are found where they lie.
    folders = [f"Z:{ROOT / name}" for name in _OURS]
    (site_packages(runtime) / "checkout.pth").write_text(
        f"import sys; sys.path[:0] = {folders!r}\n"
    )
    # Qt's off-screen platform finds no fonts on Windows, so this needs a display.
    os.environ["PERCEPTRON_TEST_PLATFORM"] = "windows"
    if data := os.environ.get("PERCEPTRON_COURSE_DATA"):
        os.environ["PERCEPTRON_COURSE_DATA"] = f"Z:{data}"
    command = ["wine", str(runtime / "python.exe"), "-m", "pytest", *sys.argv[1:]]
    pipe = subprocess.PIPE  # Python under Wine takes nothing else
    with subprocess.Popen(
        command, cwd=ROOT, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT
    ) as tests:
        assert tests.stdout
        while output := os.read(tests.stdout.fileno(), 4096):
            os.write(sys.stdout.fileno(), output)
    return tests.returncode


if __name__ == "__main__":
    sys.exit(main())
