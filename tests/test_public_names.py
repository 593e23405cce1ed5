"""Our subclasses of pyqtgraph's items keep to its public names."""

import inspect
import re

import pyqtgraph as pg

import perceptron_lab.shell.window  # noqa: F401


def private_names(kind):
    return set(re.findall(r"(?:self\.|def )(_[a-zA-Z]\w*)", inspect.getsource(kind)))


def descendants(kind):
    for each in kind.__subclasses__():
        yield each
        yield from descendants(each)


def test_no_private_name_of_pyqtgraphs_is_used_or_shadowed():
    every = {*descendants(pg.GraphicsItem), *descendants(pg.GraphicsView)}
    ours = [each for each in every if each.__module__.startswith("perceptron_lab")]
    assert len(ours) > 20
    for kind in ours:
        bases = (each for each in kind.__mro__ if each.__module__.startswith("pyqtgraph"))
        assert not private_names(kind) & set().union(*map(private_names, bases)), kind
