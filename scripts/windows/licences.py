"""Gathers the terms of everything that the installer brings along."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from fontTools.ttLib import TTFont

from runtime import require, run, site_packages

_COPYRIGHT_AND_LICENCE = 0, 13, 14  # in an OpenType font's table of names
_SHARED_TEXTS = Path("/usr/share/common-licenses")
_OF_QT = ("pyside6", "shiboken6")
# Qt's wheels carry no notices. Debian's packages have those of the same code.
_INSIDE_QT = {
    "Qt Base": "libqt6core6",
    "Qt SVG": "libqt6svg6",
    "BLAKE2": "libb2-1",
    "double-conversion": "libdouble-conversion3",
    "FreeType": "libfreetype6",
    "HarfBuzz": "libharfbuzz0b",
    "libjpeg-turbo": "libjpeg62-turbo",
    "libpng": "libpng16-16",
    "MD4C": "libmd4c0",
    "PCRE2": "libpcre2-16-0",
    "zlib": "zlib1g",
}
_ABOUT_QT = """
Qt, PySide6 and Shiboken are used under the GNU LGPL version 3, whose text is here with that of the
GPL, which it refers to. They are unchanged, and are linked dynamically: you may replace them in
python\\Lib\\site-packages. The Qt Project publishes their source code for each release.

Qt holds code by others, among them the Independent JPEG Group and the FreeType Project. The folder
"Qt third-party notices" has their terms, as Debian records them. Qt lists the versions in each of
its releases at https://doc.qt.io/qt-6/licenses-used-in-qt.html.
"""


def _licence_files(wheel: Distribution) -> Iterator[Path]:
    for file in wheel.files or ():
        is_one = any(word in str(file).lower() for word in ("licen", "copying", "notice"))
        if is_one and file.suffix not in (".py", ".pyc"):
            yield Path(file.locate())


def _copy_the_lgpl(folder: Path) -> None:
    for name in ("LGPL-3", "GPL-3"):
        shutil.copy(_SHARED_TEXTS / name, folder / f"{name}.txt")


def _collect_qts_notices(folder: Path) -> None:
    require("apt-get", "dpkg-deb")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            ["apt-get", "download", "-qq", *_INSIDE_QT.values()], cwd=scratch, check=True
        )
        for package in Path(scratch).glob("*.deb"):
            run("dpkg-deb", "--extract", package, scratch)
        for name, package_name in _INSIDE_QT.items():
            notice = Path(scratch, "usr/share/doc", package_name, "copyright")
            shutil.copy(notice, folder / f"{name}.txt")
    shutil.copy(_SHARED_TEXTS / "Apache-2.0", folder / "Apache-2.0.txt")  # some refer to it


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
        if package.lower().startswith(_OF_QT):
            _copy_the_lgpl(folder / package)
        has_text = any((folder / package).iterdir())
        remark = "" if has_text else " (it ships no text)"
        lines.append(f"{package}: {licence or 'see its folder'}{remark}")
    for font in site_packages(runtime).rglob("*.ttf"):  # their terms are inside them
        terms = map(TTFont(font)["name"].getDebugName, _COPYRIGHT_AND_LICENCE)
        (folder / f"{font.stem} font.txt").write_text("\n\n".join(filter(None, terms)), "utf-8")
    for place in (folder, site_packages(runtime) / "PySide6"):
        _copy_the_lgpl(place)
    _collect_qts_notices(folder / "Qt third-party notices")
    summary = "Perceptron Lab comes with these packages.\n\n" + "\n".join(lines) + "\n" + _ABOUT_QT
    (folder / "README.txt").write_text(summary, "utf-8", newline="\r\n")
