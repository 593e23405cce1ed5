"""Builds the Windows installer, on Linux: .venv/bin/python scripts/windows/installer.py"""

import compileall
import py_compile
import shutil
import sys
import tomllib
from pathlib import Path

from licences import collect_licences
from perceptron_lab.cli.desktop import APP_ID, start_qt
from runtime import BUILD, PYTHON, ROOT, build_runtime, require, run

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
    *[f"{_QT}/{name}" for name in ("qml", "metatypes", "include", "*.exe")],
    *[f"{_QT}/{name}" for name in ("opengl32sw.dll", "pyside6qml*", "*.pyi", "resources")],
]
# Of Qt, only what is listed stays: some of the rest, such as its virtual keyboard, is GPL.
_QT_MODULES = {"Core", "Gui", "Widgets", "Svg", "OpenGL", "OpenGLWidgets", "Test"}
_QT_PLUGINS = {"qwindows", "qoffscreen", "qsvg", "qsvgicon", "qico", "qjpeg", "qgif"}


def write_icon(path: Path) -> None:
    from PIL import Image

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


def prune_qt(qt: Path) -> None:
    # Qt's own words stay in all its languages, for any .po file that a course may add.
    for words in (qt / "translations").iterdir():
        if not words.name.startswith("qtbase_"):
            words.unlink()
    for library in (*qt.glob("Qt*.dll"), *qt.glob("Qt*.pyd")):
        if library.stem.removeprefix("Qt").removeprefix("6") not in _QT_MODULES:
            library.unlink()
    for folder in (qt / "plugins").iterdir():
        for plugin in folder.iterdir():
            if plugin.stem not in _QT_PLUGINS:
                plugin.unlink()
        if not any(folder.iterdir()):
            folder.rmdir()


def removal(files: Path) -> str:
    """The uninstaller names every file, so that one which a user has put there stays."""
    lines = []
    for path in sorted(files.rglob("*"), reverse=True):  # a folder after what it holds
        name = str(path.relative_to(files)).replace("/", "\\").replace("$", "$$")
        if "__pycache__" not in path.parts:
            if any(path.glob("*.p[yo]")):  # bytecode and compiled translations are cached there
                lines.append(f'RMDir /r "$INSTDIR\\{name}\\__pycache__"')
            lines.append(f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"')
    return "\n".join(lines)


def main() -> None:
    require("makensis")
    files = BUILD / "files"
    shutil.rmtree(files, ignore_errors=True)
    build_runtime(runtime := files / "python")
    prune(runtime)
    prune_qt(runtime / _QT)
    collect_licences(runtime, files / "licences")
    shutil.rmtree(runtime / "conda-meta")
    if sys.version.startswith(f"{PYTHON}."):  # or else the first start compiles them
        # By content, so that an edited library file counts, and a copied one is not compiled anew.
        checked = py_compile.PycInvalidationMode.CHECKED_HASH
        compileall.compile_dir(runtime / "Lib", quiet=2, stripdir=files, invalidation_mode=checked)
    write_icon(files / "icon.ico")
    command = '@"%~dp0python\\python.exe" -I -m perceptron_lab %*\n'
    (files / "perceptron-lab.cmd").write_text(command, newline="\r\n")
    (removing := BUILD / "remove.nsh").write_text(removal(files), "utf-8")
    given = {"VERSION": VERSION, "FILES": files, "REMOVING": removing, "OUT": INSTALLER}
    given["APP_ID"] = APP_ID
    flags = [f"-D{name}={value}" for name, value in given.items()]
    run("makensis", "-V2", "-INPUTCHARSET", "UTF8", *flags, Path(__file__).with_suffix(".nsi"))
    print(f"{INSTALLER}: {INSTALLER.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
