"""A fresh Wine that passes for Windows 10, as far as Qt and our libraries can tell."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from runtime import BUILD, from_conda_forge, require, run, site_packages

_TOOLS = "x86_64-w64-mingw32"
_COLOUR_CALLS = (
    "OpenColorProfileW",
    "CloseColorProfile",
    "GetColorProfileFromHandle",
    "WcsCreateIccProfile",
)


def start_wine(prefix: Path, runtime: Path) -> None:
    """From here on, `wine` in this process means that one."""
    require("wine", "wineserver", f"{_TOOLS}-ld", "micromamba")
    shutil.rmtree(prefix, ignore_errors=True)
    # Python's own C library is newer than Wine's. A crash must end, and not open the debugger.
    overrides = "ucrtbase,mscms=n,b;winedbg.exe=d"
    os.environ.update(WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEDLLOVERRIDES=overrides)
    for command in (["wineboot", "--init"], ["winecfg", "-v", "win10"]):
        wine(*command)
    run("wineserver", "--wait")
    _add_stand_ins(prefix / "drive_c" / "windows" / "system32", runtime)


def wine(*command: str | Path) -> str:
    """Its output. Python under Wine cannot write to a file that Linux has opened for it."""
    done = subprocess.run(
        ["wine", *command], input="", capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        raise SystemExit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def _add_stand_ins(system: Path, runtime: Path) -> None:
    """Three libraries of Windows 10 that Wine 8 lacks. They never go into the installer."""
    from_conda_forge("icu", icu := BUILD / "icu")
    for library in (icu / "Library" / "bin").glob("icu[ud][ct][0-9]*.dll"):
        shutil.copy(library, system)
        number = library.stem[5:]
    # Windows's ICU has no version in its names, and conda-forge's has.
    core = (site_packages(runtime) / "PySide6" / "Qt6Core.dll").read_bytes()
    calls = {name.decode() for name in re.findall(rb"(?:ucnv|UCNV)_\w+(?=\0)", core)}
    _link(system / "icuuc.dll", {name: f"icuuc{number}.{name}_{number}" for name in calls})
    _link(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})
    # Any call that returns 0 will do for these: Qt then goes without a colour profile.
    _link(system / "mscms.dll", dict.fromkeys(_COLOUR_CALLS, "kernel32.IsDebuggerPresent"))


def _link(library: Path, forwards: dict[str, str]) -> None:
    """A library with no code, whose every export leads to another's."""
    exports = [f"{name} = {target}" for name, target in forwards.items()]
    definition = BUILD / "stand-in.def"
    definition.write_text("\n".join([f"LIBRARY {library.name}", "EXPORTS", *exports, ""]))
    library.unlink(missing_ok=True)
    run(f"{_TOOLS}-ld", "--shared", "--entry", "0", "--output", library, definition)
