import pickle

import pytest
from hypothesis import given

from minesweeper_core import FormatError, InvalidBoardError, Layout, OutOfBoundsError, Spec, View
from tests.oracles import all_cells, around, layouts


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ((0, 5, 0), "width"),
        ((5, -1, 0), "height"),
        ((2.0, 2, 1), "width"),
        ((True, 2, 1), "width"),
        ((3, 3, 9), "0 to 8 mines"),
        ((3, 3, -1), "0 to 8 mines"),
        ((4097, 4096, 1), "16,777,216"),
        ((10**12, 10**12, 1), "16,777,216"),
    ],
)
def test_impossible_specs(numbers, message):
    with pytest.raises(InvalidBoardError, match=message):
        Spec(*numbers)


@given(layouts(max_width=6, max_height=30))
def test_a_layout_agrees_with_its_mines_in_every_form(layout):
    size = layout.width, layout.height
    for cell in all_cells(*size):
        assert set(layout.spec.neighbours(*cell)) == around(cell, *size)
        assert layout.adjacent(*cell) == len(around(cell, *size) & layout.mines)
    assert str(layout).replace("\n", "") == "".join(
        ".*"[c in layout.mines] for c in all_cells(*size)
    )
    forms = [
        Layout.from_text(str(layout)),
        Layout.from_bytes(*size, bytes(layout)),
        eval(repr(layout)),
    ]
    assert {*forms, pickle.loads(pickle.dumps(layout))} == {layout}


def test_layouts_differ_by_shape_and_are_frozen():
    assert Layout.from_text("*./..") != Layout.from_text("*...")
    with pytest.raises(AttributeError):
        Layout.from_text("*.").width = 3


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: Layout(2, 2, [(0, 0), (0, 0)]), InvalidBoardError),
        (lambda: Layout(2, 2, [(-1, 0)]), OutOfBoundsError),
        (lambda: Layout(10**9, 10**9, []), InvalidBoardError),
        (lambda: Layout.from_text("**"), InvalidBoardError),
        (lambda: Layout.from_text(""), FormatError),
        (lambda: Layout.from_text("*./."), FormatError),
        (lambda: Layout.from_text("* ."), FormatError),
        (lambda: Layout.from_text("*./.../."), FormatError),
        (lambda: Layout.from_text("*x"), FormatError),
        (lambda: Layout.from_bytes(2, 1, b"\0"), InvalidBoardError),
        (lambda: Layout.from_bytes(2, 1, b"\0\2"), InvalidBoardError),
        (lambda: View.from_text("9H", 1), FormatError),
        (lambda: View.from_bytes(2, 1, 1, b"\x09"), InvalidBoardError),
        (lambda: View.from_bytes(2, 1, 1, b"\x09\x0c"), InvalidBoardError),
    ],
)
def test_bad_values(make, error):
    with pytest.raises(error):
        make()


def test_the_forms_of_a_view():
    view = View.from_text("08H/F*1", 2)
    assert (bytes(view), str(view)) == (bytes([0, 8, 9, 10, 11, 1]), "08H\nF*1")
    assert eval(repr(view)) == View.from_bytes(3, 2, 2, bytes(view)) == view
