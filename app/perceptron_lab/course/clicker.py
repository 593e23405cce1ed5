"""Conversion between a page's clicks and the window's cursor."""

from perceptron_core.course.clicks import Click

from ..state.session import Session


def position(session: Session, is_asking: bool) -> Click:
    """Return the playback position. A step that is still being animated counts as done."""
    shown = session.shown
    return Click(session.playback.resting, shown.lines, shown.hides_future, is_asking)


def go_to(session: Session, click: Click) -> None:
    """Move to a click. A single update is animated, but several updates are skipped at once."""
    playback = session.playback
    goal = click.cursor
    if session.results and goal != playback.resting:
        if goal.snapshot(session.results.run).t <= session.t + 1:
            playback.animate_to(goal)
        else:
            playback.seek(goal.place)
    session.show_for_now(lines=click.lines, hides_future=click.hides_future)
