"""Changes which views are on the stage."""

from .session import Session

_USUAL_MAIN = "canvas"


def _set(session: Session, stage: tuple[str, ...]) -> None:
    session.adjust(shown=session.shown.with_stage(stage))


def exchange(session: Session, old: str, new: str) -> None:
    """Put a view that is not on the stage in the place of one that is."""
    _set(session, tuple(new if name == old else name for name in session.shown.stage))


def put_main(session: Session, name: str) -> None:
    """The companion stays. If it is this very view, the two swap places."""
    stage = session.shown.stage
    _set(session, stage[::-1] if name in stage[1:] else (name, *stage[1:]))


def toggle_beside(session: Session, name: str) -> None:
    """Make the view the companion, or take it away if it is that already."""
    stage = session.shown.stage
    if name in stage[1:]:
        _set(session, stage[:1])
    elif name != stage[0]:
        _set(session, (stage[0], name))
    elif len(stage) > 1:
        swap(session)
    elif name != _USUAL_MAIN:
        _set(session, (_USUAL_MAIN, name))


def swap(session: Session) -> None:
    _set(session, session.shown.stage[::-1])


def next_companion(session: Session, suited: list[str]) -> None:
    """Go on to the next of these views, and after the last to none."""
    main, *beside = session.shown.stage
    names = [name for name in suited if name != main]
    start = names.index(beside[0]) + 1 if beside and beside[0] in names else 0
    _set(session, (main, *names[start : start + 1]))
