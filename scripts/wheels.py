"""Checks that on Macs and Windows every library comes as a wheel, so that nothing is compiled."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13")
MACHINES = [
    *((f"{chip}-apple-darwin", macos) for chip in ("x86_64", "aarch64") for macos in range(12, 16)),
    ("x86_64-pc-windows-msvc", None),
]


def resolved(python: str, platform: str, macos: int | None, *flags: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PROJECT), "--extra", "sklearn"]
    command += ["--quiet", "--no-header", "--no-annotate", *flags]
    command += ["--python-version", python, "--python-platform", platform]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{macos or 13}.0"}
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return set(done.stdout.split())


def to_compile(python: str, platform: str, macos: int | None) -> list[str]:
    """An installer takes the newest release, even one that it would have to compile."""
    chosen = resolved(python, platform, macos)
    return sorted(chosen - resolved(python, platform, macos, "--only-binary", ":all:"))


def main() -> int:
    cases = [(python, *machine) for python in PYTHONS for machine in MACHINES]
    with ThreadPoolExecutor(9) as pool:  # they mostly wait for the package index
        found = list(pool.map(lambda case: to_compile(*case), cases))
    for (python, platform, macos), names in zip(cases, found, strict=True):
        verdict = f"no wheel for {', '.join(names)}" if names else "all wheels"
        print(f"Python {python}, {platform}{f' {macos}' * bool(macos)}: {verdict}")
    return int(any(found))


if __name__ == "__main__":
    sys.exit(main())
