"""Measures each speed target beside its peer: python benchmarks [NAME …]

Each measurement runs in a process of its own, so that none warms up or fragments another.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile

import algorithms
import engine
import launch
import reading
import scale
import screen

BENCHMARKS = engine.BENCHMARKS | algorithms.BENCHMARKS | screen.BENCHMARKS | launch.BENCHMARKS
BENCHMARKS |= reading.BENCHMARKS | scale.BENCHMARKS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--here", action="store_true", help="stay in this process, to profile it")
    flags = parser.parse_args()
    if unknown := set(flags.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark {unknown.pop()}")
    if flags.here:
        for name in flags.names:
            for row in BENCHMARKS[name]():
                print(row, flush=True)
        return 0

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Work | Ours | Peer | Result | Target |\n|---|---|---|---|---|", flush=True)
    failures = 0
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        if not (os.environ.get("DISPLAY") or sys.platform != "linux"):
            environment.setdefault("QT_QPA_PLATFORM", "offscreen")
        for name in flags.names or BENCHMARKS:
            command = [sys.executable, __file__, "--here", name]
            failures += subprocess.run(command, env=environment).returncode != 0
    return failures


if __name__ == "__main__":
    sys.exit(main())
