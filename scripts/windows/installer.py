"""Builds the Windows installer, on Linux: .venv/bin/python scripts/windows/installer.py"""

import compileall
import json
import py_compile
import shutil
import sys
import tomllib
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from fontTools.ttLib import TTFont

from runtime import BUILD, PYTHON, ROOT, build_runtime, require, run, site_packages

VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
INSTALLER = ROOT / "dist" / f"perceptron-lab-{VERSION}-setup.exe"
_QT = "Lib/site-packages/PySide6"
_UNUSED = [
    *["bin", "etc", "include", "libs", "share", "Scripts", "Tools", "**/*.pdb"],
    *["Library/include", "Library/lib", "Library/share", "Library/bin/*.exe", "Library/bin/t[ck]*"],
    *["Lib/ensurepip", "Lib/idlelib", "Lib/test", "Lib/tkinter", "Lib/turtledemo"],
    *["Lib/site-packages/bin", "Lib/site-packages/pyqtgraph/examples", "**/__pycache__"],
    *["Lib/site-packages/scipy/**/tests", "Lib/site-packages/numba/**/tests", "**/*.lib"],
    # It names the folder in which the wheel was built.
    "**/direct_url.json",
    *[f"{_QT}/{name}" for name in ("qml", "translations", "metatypes", "include", "*.exe")],
    *[f"{_QT}/Qt*{name}*" for name in ("Quick", "Qml", "Labs", "Lottie", "Designer", "Sql")],
    *[f"{_QT}/plugins/{name}" for name in ("designer", "qmltooling", "sqldrivers", "vector*")],
    *[f"{_QT}/{name}" for name in ("opengl32sw.dll", "pyside6qml*", "*.pyi", "resources")],
]
_COPYRIGHT_AND_LICENCE = 0, 13, 14  # in an OpenType font's table of names
_SHARED_TEXTS = Path("/usr/share/common-licenses")
_ABOUT_QT = """
Qt, PySide6 and Shiboken are used under the GNU LGPL version 3, whose text is here with that of the
GPL, which it refers to. They are unchanged, and are linked dynamically: you may replace them in
python\\Lib\\site-packages. The Qt Project publishes their source code for each release.
"""


def _licence_files(wheel: Distribution) -> Iterator[Path]:
    for file in wheel.files or ():
        is_one = any(word in str(file).lower() for word in ("licen", "copying", "notice"))
        if is_one and file.suffix not in (".py", ".pyc"):
            yield Path(file.locate())


def collect_licences(runtime: Path, folder: Path) -> None:
    """One folder for each package. The build stops at one that does not name its licence."""
    packages: dict[str, tuple[str, list[Path]]] = {}
    for record in (runtime / "conda-meta").glob("*.json"):
        about = json.loads(record.read_bytes())
        texts = (Path(about["extracted_package_dir"]) / "info" / "licenses").rglob("*")
        if any((runtime / name).exists() for name in about["files"]):
            packages[f"{about['name']} {about['version']}"] = about["license"], [*texts]
    for wheel in distributions(path=[str(site_packages(runtime))]):
        fields = wheel.metadata
        classified = [each for each in fields.get_all("Classifier", []) if each.startswith("Licen")]
        named = [
            *fields.get_all("License-Expression", []),
            *classified,
            *fields.get_all("License", []),
        ]
        name = named[0].split(" :: ")[-1].splitlines()[0] if named else ""
        packages[f"{wheel.name} {wheel.version}"] = name, [*_licence_files(wheel)]

    lines = []
    for package, (licence, files) in sorted(packages.items(), key=lambda each: each[0].lower()):
        if not (licence or files):
            sys.exit(f"{package} does not name its licence.")
        (folder / package).mkdir(parents=True)
        for number, file in enumerate(filter(Path.is_file, files), 1):
            shutil.copy(file, folder / package / f"{number}-{file.name}")
        lines.append(
            f"{package}: {licence or 'see its folder'}" + " (it ships no text)" * (not files)
        )
    for font in site_packages(runtime).rglob("*.ttf"):  # their terms are inside them
        terms = map(TTFont(font)["name"].getDebugName, _COPYRIGHT_AND_LICENCE)
        (folder / f"{font.stem} font.txt").write_text("\n\n".join(filter(None, terms)), "utf-8")
    for name in ("LGPL-3", "GPL-3"):
        shutil.copy(_SHARED_TEXTS / name, folder / f"{name}.txt")
    summary = "Perceptron Lab comes with these packages.\n\n" + "\n".join(lines) + "\n" + _ABOUT_QT
    (folder / "README.txt").write_text(summary, "utf-8", newline="\r\n")


def write_icon(path: Path) -> None:
    from PIL import Image

    from perceptron_lab.cli.desktop import start_qt
    from perceptron_lab.graphics.theme import app_icon

    start_qt(off_screen=True)
    app_icon().pixmap(256).save(str(drawn := BUILD / "icon.png"))
    with Image.open(drawn) as picture:
        picture.save(path)


def prune(runtime: Path) -> None:
    for pattern in _UNUSED:
        for path in list(runtime.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def removal(files: Path) -> str:
    """The uninstaller names every file, so that one which a user has put there stays."""
    lines = []
    for path in sorted(files.rglob("*"), reverse=True):  # a folder after what it holds
        name = str(path.relative_to(files)).replace("/", "\\").replace("$", "$$")
        if "__pycache__" not in path.parts:
            lines += [f'RMDir /r "$INSTDIR\\{name}\\__pycache__"'] * any(path.glob("*.py"))
            lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    return "\n".join(lines)


def main() -> None:
    require("makensis")
    files = BUILD / "files"
    shutil.rmtree(files, ignore_errors=True)
    build_runtime(runtime := files / "python")
    prune(runtime)
    collect_licences(runtime, files / "licences")
    shutil.rmtree(runtime / "conda-meta")
    if sys.version.startswith(f"{PYTHON}."):  # or else the first start compiles them
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        compileall.compile_dir(
            runtime / "Lib", quiet=2, stripdir=files, invalidation_mode=unchecked
        )
    write_icon(files / "icon.ico")
    command = '@"%~dp0python\\python.exe" -I -m perceptron_lab %*\n'
    (files / "perceptron-lab.cmd").write_text(command, newline="\r\n")
    (removing := BUILD / "remove.nsh").write_text(removal(files), "utf-8")
    given = {"VERSION": VERSION, "FILES": files, "REMOVING": removing, "OUT": INSTALLER}
    flags = [f"-D{name}={value}" for name, value in given.items()]
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *flags, Path(__file__).with_suffix(".nsi"))
    print(f"{INSTALLER}: {INSTALLER.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
