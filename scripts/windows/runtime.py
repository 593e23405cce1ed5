"""Puts a Windows Python with Perceptron Lab together, on Linux. It needs micromamba."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BUILD = ROOT / "dist" / "windows"
PYTHON = "3.11"  # later ones crash under Debian 12's Wine, where the result is tested


def require(*programs: str) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        sys.exit(f"This needs {', '.join(missing)}. docs/code-map.md says where to get them.")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def from_conda_forge(package: str, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    flags = ["--quiet", "--yes", "--always-copy", "--platform", "win-64", "--override-channels"]
    run("micromamba", "create", *flags, "--channel", "conda-forge", "--prefix", folder, package)


def install_wheels(runtime: Path, *requirements: str | Path) -> None:
    os.environ.setdefault("UV_LINK_MODE", "copy")
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    place = ["--target", str(site_packages(runtime)), "--only-binary", ":all:"]
    run(sys.executable, "-m", "uv", "pip", "install", "--quiet", *target, *place, *requirements)


def site_packages(runtime: Path) -> Path:
    return runtime / "Lib" / "site-packages"


def build_runtime(runtime: Path) -> None:
    require("micromamba")
    from_conda_forge(f"python={PYTHON}", runtime)
    # conda puts pip here by Linux's rules. On Windows it would merge with Lib.
    shutil.rmtree(runtime / "lib", ignore_errors=True)
    wheels = BUILD / "wheel"
    shutil.rmtree(wheels, ignore_errors=True)
    run(sys.executable, "-m", "uv", "build", "--quiet", "--wheel", "--out-dir", wheels, ROOT)
    install_wheels(runtime, *wheels.glob("*.whl"))
