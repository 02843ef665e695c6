import io
import pickle

import pytest

from minesweeper_core import FormatError, InvalidArgumentError, Layout, Status
from minesweeper_core.formats import BoardFile, read_board, read_boards, sets, write_board
from tests.formats.test_boards import AS_PEOPLE_WRITE_IT, FORMATS
from tests.players import deal


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("size", [(9, 9, 10), (1, 2, 1), (10, 13, 0), (35, 32, 10), (1, 1, 0)])
def test_whatever_generate_writes(run, tmp_path, monkeypatch, format, size):
    monkeypatch.setattr(sets, "_BLOCK", 101)  # So that blocks end anywhere.
    file, (width, height, mines) = tmp_path / "set", size
    flags = f"--width {width} --height {height} --mines {mines} --seed s --click 0,0 --count 12"
    run("generate", *flags.split(), "--format", format, "--output", file)
    seeds = ["s", *(f"s/{number}" for number in range(1, 12))]
    start = None if "mbf" in format else (0, 0)
    expected = [BoardFile(deal(*size, (0, 0), seed=seed), start) for seed in seeds]
    with file.open("rb") as opened:
        assert list(read_boards(opened)) == expected
    if format != "mbf":
        text = file.read_text()
        for data in (text, text.replace("\n", "\r\n").encode("utf-16"), memoryview(text.encode())):
            assert list(read_boards(data)) == expected


@pytest.mark.parametrize("format", FORMATS)
def test_boards_of_different_sizes(format):
    layouts = [Layout.from_text("..*/..."), Layout(20, 30, [(5, 5), (0, 1)])]
    first, second = (write_board(layout, format, (0, 0)) for layout in layouts)
    data = first + second if format == "mbf" else f"{first}\n{second}"
    assert [board.layout for board in read_boards(data)] == layouts


def test_one_board_is_a_set_of_one():
    for text in AS_PEOPLE_WRITE_IT:
        assert list(read_boards(text)) == list(read_boards(text.encode())) == [read_board(text)]


def test_a_file_is_read_only_as_far_as_is_needed():
    file = io.BytesIO(b"# start 0,0\n..*\n...\n\n" * 100_000)
    assert next(read_boards(file)).start == (0, 0)
    assert file.tell() < 600_000


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("# start 0,0\n..*\n\n# start 0,0\n..*\n..", r"board 1: line 6: .* first \(line 5\)"),
        (bytes([3, 2, 0, 1, 2, 0]) * 2 + bytes([3, 2, 0, 1, 2]), "board 2: .* has 6 bytes"),
        ('{"rows": ["*."]}\n{"rows": ["*', "board 1: .*truncated"),
    ],
)
def test_a_damaged_board_is_named_after_those_before_it(data, message):
    boards = read_boards(data)
    assert next(boards).layout.spec.mines == 1
    with pytest.raises(FormatError, match=message):
        list(boards)


def test_a_board_file_makes_a_game():
    board = read_board("# start 0,0\n..*.\n....")
    assert str(board.game().view()) == "01HH\n01HH"
    assert BoardFile(board.layout).game().status is Status.NOT_STARTED
    assert pickle.loads(pickle.dumps(board)) == board
    with pytest.raises(InvalidArgumentError):
        BoardFile(board.layout, (1.0, 1.0))
