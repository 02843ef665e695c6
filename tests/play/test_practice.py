from itertools import combinations, product
from random import Random

import pytest

from minesweeper_core import Position, View, fixed_game
from minesweeper_core.play.live.session import Session
from minesweeper_core.play.study import practice
from minesweeper_core.solver import analyze, hint
from minesweeper_core.storage import SaveFolder
from tests.oracles import all_cells, around
from tests.web.caller import LAYOUT, START
from tests.web.studies import LUCKY_GUESS, PROVED_MINE, chances_by_brute_force

WORDS = {"group": "suppose", "count": "mine count"}


def needs(view):
    """For each number beside a hidden cell: those cells, and its mines that have no flag."""
    size, rows = (view.spec.width, view.spec.height), str(view).split()
    found = {}
    for x, y in all_cells(*size):
        near = {(i, j): rows[j][i] for i, j in around((x, y), *size)}
        if rows[y][x].isdigit() and (hidden := {cell for cell in near if near[cell] == "H"}):
            found[x, y] = hidden, int(rows[y][x]) - [*near.values()].count("F")
    return found


def settled_by(clues, total=None, cells=()):
    """The cells that are safe, and those that are mines, in every way to meet these clues."""
    cells = sorted({*cells}.union(*(hidden for hidden, _ in clues)))
    fills = (
        {cell for cell, mine in zip(cells, bits, strict=True) if mine}
        for bits in product((0, 1), repeat=len(cells))
    )
    ways = [
        fill
        for fill in fills
        if all(len(fill & hidden) == need for hidden, need in clues) and total in (None, len(fill))
    ]
    return set(cells) - set.union(*ways), set.intersection(*ways)


@pytest.mark.parametrize("name", practice.LESSONS)
def test_a_lesson_marks_only_what_its_clues_prove(name):
    lesson = practice.LESSONS[name]
    rows = lesson.picture.split("/")
    symbols = {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    clues = needs(View.from_text(lesson.picture.replace("s", "H").replace("m", "H"), 1))
    whole_board = (1, [c for c in symbols if not symbols[c].isdigit()]) if name == "count" else ()
    safe, mines = settled_by([clues[cell] for cell in lesson.clues], *whole_board)
    assert safe >= {cell for cell in symbols if symbols[cell] == "s"} != set()
    assert mines >= {cell for cell in symbols if symbols[cell] == "m"}


@pytest.mark.parametrize("plain", [True, False])
@pytest.mark.parametrize("name", list(practice.LESSONS)[1:])
def test_an_exercise_has_a_safe_cell_and_nothing_simpler(name, plain):
    for seed in range(2):
        view = practice.exercise(name, Random(f"{seed} {plain}"), plain=plain)
        analysis, clues = analyze(view), needs(view)
        flags = {cell for cell in all_cells(7, 7) if view.cell(*cell).state == "flagged"}
        assert analysis.safe
        assert flags <= analysis.mines
        assert all(0 < need < len(hidden) for hidden, need in clues.values())
        if name in ("group", "count"):
            pairs = (pair for pair in combinations(clues.values(), 2) if pair[0][0] & pair[1][0])
            assert not any(settled_by(pair)[0] for pair in pairs)
        else:
            shown = {cell: view.cell(*cell).adjacent if plain else clues[cell][1] for cell in clues}
            assert name.replace("-", "") in lines_of(shown)
        for cell in analysis.safe:
            steps = practice.check_answer(view, cell).explanation.steps
            assert any(WORDS.get(name, name) in step.text.lower() for step in steps)
            assert practice.lesson_for(view, cell) == name


@pytest.mark.parametrize("plain", [True, False])
def test_the_first_lesson_needs_only_single_numbers(plain):
    assert next(iter(practice.LESSONS)) == "one_clue"
    for seed in range(5):
        view = practice.exercise("one_clue", Random(seed), plain=plain)
        clues = needs(view).values()
        mines = {cell for hidden, need in clues if need == len(hidden) for cell in hidden}
        assert any(len(hidden & mines) == need < len(hidden) for hidden, need in clues)
        assert ("F" in str(view)) == plain


def test_the_mixed_drill_draws_on_several_lessons():
    views = [practice.exercise("mixed", Random(seed)) for seed in range(6)]
    assert len({practice.lesson_for(v, practice.help_with(v)[-1].focus) for v in views}) >= 3


def test_no_group_is_the_lessons_own_picture():
    for seed in range(6):
        view = practice.exercise("group", Random(seed))
        [step] = (step for step in hint(view).steps if step.rule == "group")
        assert sorted(needs(view)[clue][1] for clue in step.clues) != [1, 1, 2]


def test_a_click_on_a_flag_is_a_slip_unless_the_flag_is_provably_wrong():
    view = View.from_text("FFHHH/11211/00000", 2)
    assert [practice.check_answer(view, Position(x, 0)).is_right for x in (0, 1)] == [True, None]


def lines_of(numbers):
    """Every row and column, in both directions."""
    rows = [[str(numbers.get((x, y), ".")) for x in range(7)] for y in range(7)]
    text = " ".join(map("".join, [*rows, *zip(*rows, strict=True)]))
    return f"{text} {text[::-1]}"


def test_exercises_vary():
    assert len({practice.exercise("1-1", Random(seed)) for seed in range(8)}) == 8


def test_just_the_provably_safe_cells_are_right():
    view = View.from_text("01HH/12HH/HHHH", 3)
    chances = chances_by_brute_force(view)
    for cell in all_cells(4, 3):
        answer = practice.check_answer(view, Position(*cell))
        assert answer.is_right == (chances[cell] == 0 if cell in chances else None)
        assert ("guess" in answer.headline) == (0 < chances.get(cell, 0) < 1)
        assert all(chances[safe] == 0 for safe in answer.explanation.safe if safe in chances)


def test_a_proof_takes_true_flags_as_found_and_marks_the_whole_pattern():
    view = View.from_text("HHHHHHH/F21212F/1100011/0000000", 4)
    told = practice.check_answer(view, Position(1, 0)).explanation
    assert "1-2-1" in told.text
    assert "(0,1)" not in told.text
    assert told.mines == ((2, 0), (4, 0))


def test_mistakes_are_the_risks_taken_beside_a_safe_cell_undone_ones_too(home):
    session = Session(fixed_game(LAYOUT), SaveFolder(home))
    session.reveal(*START)
    first = session.game.view()
    session.reveal(*PROVED_MINE)
    session.undo()
    session.toggle_flag(*PROVED_MINE)
    flagged = session.game.view()
    session.reveal(2, 4)
    session.undo()
    session.reveal(*LUCKY_GUESS)
    session.toggle_flag(*PROVED_MINE)
    second = session.game.view()
    session.reveal(*PROVED_MINE)
    found = practice.mistakes(session.recorded())
    assert [(each.view, each.move.verdict, each.undone) for each in found] == [
        (first, "blunder", True),
        (flagged, "needless_guess", False),
        (second, "blunder", False),
    ]


def test_a_forced_guess_is_no_mistake(home):
    session = Session(fixed_game("...*/...."), SaveFolder(home))
    session.reveal(0, 0)
    session.reveal(3, 0)
    assert practice.mistakes(session.recorded()) == []
