"""Functions that choose the main view and the second view."""

from perceptron_core.runs.moment import LINES, Stage, ViewName

from .session import Session

_USUAL_MAIN = ViewName.CANVAS


def _set(session: Session, stage: Stage) -> None:
    """Show these views. The derivation starts at its first line whenever it is added."""
    has_derivation = ViewName.DERIVATION in stage
    if has_derivation == (ViewName.DERIVATION in session.shown.stage):
        session.show(stage=stage)
    else:
        session.show(stage=stage, lines=1 if has_derivation else LINES)


def exchange(session: Session, old: ViewName, new: ViewName) -> None:
    """Replace a visible view with one that is not visible."""
    _set(session, tuple(new if name == old else name for name in session.shown.stage))


def put_main(session: Session, name: ViewName) -> None:
    """Make a view the main one, and keep the second view. If it is the second view, swap them."""
    stage = session.shown.stage
    _set(session, stage[::-1] if name in stage[1:] else (name, *stage[1:]))


def put_second(session: Session, name: ViewName | None) -> None:
    """Put a view beside the main one. With None, show only the main view."""
    stage = session.shown.stage
    if name is None:
        _set(session, stage[:1])
    elif name != stage[0]:
        _set(session, (stage[0], name))
    elif len(stage) > 1:
        swap(session)
    elif name != _USUAL_MAIN:
        _set(session, (_USUAL_MAIN, name))


def swap(session: Session) -> None:
    _set(session, session.shown.stage[::-1])


def next_second_view(session: Session, suited: list[ViewName]) -> None:
    """Show the next of these views beside the main one, or no second view after the last."""
    main, *beside = session.shown.stage
    names = [name for name in suited if name != main]
    start = names.index(beside[0]) + 1 if beside and beside[0] in names else 0
    _set(session, (main, *names[start : start + 1]))
