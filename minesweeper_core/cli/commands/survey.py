"""`minesweeper survey`."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Annotated, Any

from typer import Option

from ... import Position, watch_deals
from ...play.messages import percent
from ...series import Choices
from ...testing.surveying import Survey, Surveyor, heat_map, listed_options
from ..output.figures import spec_record
from ..output.picture_file import Picture, check_picture_name, write_survey
from ..output.progress import Progress
from ..output.tables import table
from ..output.terminal import say, wants_ascii
from .flags import (
    ClickOrCentre,
    FirstClick,
    Height,
    Json,
    Mines,
    Options,
    Policy,
    Preset,
    TilingName,
    Width,
    parse_choices,
    parse_click,
)
from .workers import Jobs, Scheduler, in_order

_SHADES, _ASCII_SHADES = "·░▒▓█", ".:+*#"
_LONGEST_HEAT_MAP = 39  # At two characters a cell, the heat map fits 80 columns.
_SEEDS_SHOWN = 5


def survey(
    preset: Preset = None,
    width: Width = None,
    height: Height = None,
    mines: Mines = None,
    tiling: TilingName = None,
    policy: Policy = None,
    option: Options = None,
    seed: Annotated[str, Option(help="The boards are those of `generate` for this seed.")] = "0",
    first_click: FirstClick = "safe",
    click: ClickOrCentre = None,
    count: Annotated[int, Option(min=1, help="How many boards.")] = 200,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    output: Picture = None,
    as_json: Json = False,
) -> None:
    """Show what a policy deals, beside random: its bias, figures, speed and refusals."""
    if output is not None:
        check_picture_name(output)

    def run(choices: Choices, start: Position | None) -> Survey:
        choices.game(seed)  # Fail on bad choices before any worker starts.
        surveyor = Surveyor(choices, seed, start)
        with (
            in_order(surveyor.sample, count, jobs, scheduler) as samples,
            Progress("Looking for a board") as progress,
            watch_deals(progress.show_share),
        ):
            return surveyor.sum_up(progress.counting(samples, count, f"{choices.policy} boards"))

    with redirect_stdout(sys.stderr):  # What a policy prints must not land in the report.
        choices = parse_choices(preset, (width, height, mines), policy, option, first_click, tiling)
        found = run(choices, parse_click(click))
    is_random = found.policy == "random"
    plain = Choices(found.spec, first_click=found.first_click)
    baseline = found if is_random else run(plain, found.click)
    if as_json:
        say(json.dumps(_record(found) | {"random": _record(baseline)}))
    else:
        say(*_report(found, [found] if is_random else [found, baseline]))
    if output is not None:
        write_survey(output, found)


def _record(found: Survey) -> dict[str, Any]:
    record = asdict(found)
    del record["boards"]
    del record["spec"]
    return {**spec_record(found.spec), **record, "even": found.even}


def _report(found: Survey, columns: list[Survey]) -> Iterator[str]:
    x, y = found.click
    yield f"{found.spec} from {x},{y}, seed {found.seed}{listed_options(found)}"
    yield ""
    figures = [_figures(column) for column in columns]
    rows = [
        [name, *(column.get(name) for column in figures)]
        for name in figures[0]
        if any(column.get(name) is not None for column in figures)
    ]
    yield from table(["", *(column.policy for column in columns)], rows)
    if len(found.judges) > 1:
        yield f"The bottleneck is {min(found.judges, key=found.judges.__getitem__)}."
    if found.refused:
        more = ", ..." * (found.refused > _SEEDS_SHOWN)
        yield from ("", f"Refused seeds: {', '.join(found.refused_seeds[:_SEEDS_SHOWN])}{more}")
        yield f"The first was refused because: {found.refusal}"
    if found.served:
        yield from ("", *_heat_map(found))
    yield found.verdict


def _figures(found: Survey) -> dict[str, str | None]:
    def share(grade: str) -> str | None:
        return percent(found.grades[grade] / found.served) if grade in found.grades else None

    return {
        "served": f"{found.served:,}",
        "refused": f"{found.refused:,}",
        "distinct": f"{found.distinct:,}",
        "3BV, mean (range)": _mean_and_range(found.three_bv),
        "openings, mean (range)": _mean_and_range(found.openings),
        **{f"graded {g}": share(g) for g in ("easy", "medium", "hard", "guess", "unknown")},
        **{f"{which} time": f"{time:,.2f} ms" for which, time in found.milliseconds.items()},
        **{f"draws that {name} accepts": percent(rate) for name, rate in found.judges.items()},
    }


def _mean_and_range(counts: Mapping[int, int]) -> str | None:
    if not counts:
        return None
    mean = sum(value * count for value, count in counts.items()) / sum(counts.values())
    return f"{mean:.1f} ({min(counts)} to {max(counts)})"


def _heat_map(found: Survey) -> Iterator[str]:
    shades = _ASCII_SHADES if wants_ascii() else _SHADES
    rates, block, top = heat_map(found, _LONGEST_HEAT_MAP)
    band = top / len(shades)
    yield f"Mine rate of each {'cell' if block == 1 else f'square of {block}x{block} cells'}:"
    for row in rates:
        yield "".join(2 * shades[min(int(rate / band), len(shades) - 1)] for rate in row)
    yield "  ".join(f"{2 * shade} to {band * n:.1%}" for n, shade in enumerate(shades, 1))
