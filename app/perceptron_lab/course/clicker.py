"""Conversion between presses of Page Down on a lesson page and the position in its run."""

from perceptron_core.course.clicks import Click

from ..state.session import Session


def position(session: Session, is_asking: bool) -> Click:
    """Return the playback position. A step that is still being animated counts as done."""
    shown = session.shown
    return Click(session.playback.resting, shown.lines, shown.hides_future, is_asking)


def go_to(session: Session, click: Click) -> None:
    """Show the state after a press of Page Down. One update is animated, and several are not."""
    playback = session.playback
    goal = click.cursor
    if session.results and goal != playback.resting:
        if goal.snapshot(session.results.run).t <= session.t + 1:
            playback.animate_to(goal)
        else:
            playback.seek(goal.place)
    session.show_for_now(lines=click.lines, hides_future=click.hides_future)
