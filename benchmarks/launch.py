"""From starting Python to the first painted window."""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator

import perceptron_core
import perceptron_lab
from measure import Benchmarks, at_most, side_by_side

# Each program ends as soon as its main view has finished its first paint.
_ENDS_AFTER_PAINTING = """
import os
def watch(View):
    paint = View.paintEvent
    View.paintEvent = lambda view, event: (paint(view, event), os._exit(7))
"""
# The canvas is watched once Qt has started, so that the imports keep their usual order.
_OURS = f"""{_ENDS_AFTER_PAINTING}
from perceptron_lab.cli import desktop, main
start = desktop.start_qt
def start_and_watch():
    application = start()
    from perceptron_lab.views.canvas.view import Canvas
    watch(Canvas)
    return application
desktop.start_qt = start_and_watch
main([])
"""
_IN_CHINESE = _OURS.replace("main([])", "main(['--language', 'zh_CN'])")
_BARE = f"""{_ENDS_AFTER_PAINTING}
import pyqtgraph
watch(pyqtgraph.PlotWidget)
app = pyqtgraph.mkQApp()
view = pyqtgraph.PlotWidget()
view.resize(1280, 800)
view.show()
app.exec()
"""


def _start(code: str, is_first: bool = False) -> None:
    with tempfile.TemporaryDirectory() as empty:
        fresh = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), empty)
        done = subprocess.run(
            [sys.executable, "-c", code], env=os.environ | fresh if is_first else None
        )
    if done.returncode != 7:
        raise SystemExit("A window ended before it was painted.")


def launch() -> Iterator[str]:
    # pip leaves an installed package with its bytecode, as it has left the peer.
    for package in (perceptron_core, perceptron_lab):
        compileall.compile_dir(package.__path__[0], quiet=1)
    usual, first, chinese, bare = side_by_side(
        lambda: _start(_OURS),
        lambda: _start(_OURS, is_first=True),
        lambda: _start(_IN_CHINESE),
        lambda: _start(_BARE),
        rounds=9,
    )
    yield at_most("Launch to the first painted window", usual, "bare pyqtgraph", bare, 1.4)
    yield at_most(
        "The same, with no settings and no numba cache", first, "bare pyqtgraph", bare, 1.4
    )
    yield at_most("The same, in Chinese", chinese, "bare pyqtgraph", bare, 1.4)


BENCHMARKS: Benchmarks = {"launch": launch}
