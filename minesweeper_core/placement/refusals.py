"""The errors for a board that the judges did not accept: who refused, and what to try."""

from ..engine.errors import UnsupportedBoardError
from ..engine.geometry import Position
from ..engine.layout import Layout
from .hookspecs import PlacementRequest
from .jury import UNJUDGED, Jury
from .placer import Placer
from .policy import Policy


def given_layout_has_a_mine(placer: Policy, mined: Position) -> UnsupportedBoardError:
    return UnsupportedBoardError(
        f"the layout of {placer.label} has a mine at ({mined.x},{mined.y}), and in a "
        "combination no mine is moved: start from another cell"
    )


def given_layout_is_rejected(
    placer: Policy, request: PlacementRequest, jury: Jury, layout: Layout
) -> UnsupportedBoardError:
    rejecting, (x, y) = jury.rejecting(layout), request.click
    remedy = "try another first click or another layout"
    if len(rejecting) == 1 and (options := jury.accepting_options(rejecting[0], layout)):
        remedy = f"{' or '.join(options)} deals it"
    message = f"from ({x},{y}), the layout of {placer.label} is not accepted by {_names(rejecting)}"
    return _showing(layout, jury, f"{message}: {remedy}")


def nothing_found(
    placer: Placer, request: PlacementRequest, jury: Jury, closest: Layout, steps: int
) -> UnsupportedBoardError:
    if unmet := jury.never_satisfied():
        what = f"that {_names(unmet)} accepts"
    else:
        unmet = jury.rejecting(closest)
        what = f"that {_names(unmet)} accepts as well as the other judges"
    start = placer.forced and placer.forced.better_start(request.click)
    remedies = [f"a first click at ({start.x},{start.y})"] if start else []
    remedies += jury.proven_remedies()
    answered = {f"another {remedy.partition('=')[0]}" for remedy in remedies}
    remedies += [r for judge in unmet for r in jury.remedies(judge) if r not in answered]
    remedies.append(f"another {'seed, ' * placer.member.varies}size or count of mines")
    x, y = request.click
    message = (
        f"{steps:,} steps found no {request.spec} board from ({x},{y}) {what}: "
        f"try {', or '.join(remedies)}. The mines were laid by {placer.member.label}"
    )
    if not placer.member.varies:
        message += ", which cannot vary a board step by step: a vary_layout hook would help"
    return _showing(closest, jury, message)


def _showing(closest: Layout, jury: Jury, message: str) -> UnsupportedBoardError:
    error, verdict = UnsupportedBoardError(message), jury.verdict(closest)
    if verdict.distance < UNJUDGED:
        error.closest, error.at_fault = closest, verdict.at_fault
    return error


def _names(judges: list[Policy]) -> str:
    return " or ".join(judge.label for judge in judges)
