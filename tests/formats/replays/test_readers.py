import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from minesweeper_core import Chord, Flag, FormatError, Layout, Reveal
from minesweeper_core.formats import Click, read_board, read_replay, write_board, write_replay
from tests.formats.replays.files import AVF_KINDS, WRITERS, avf, evf, played, rawvf, rmv, script

each_format = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)

ROWS = "*..../...../..*../.*..."
GAME = "lc lr 4,0; mv rc rr 0,0; lc lr -1,0; lc lr 1,1; lc lr 1,0; mc mr 1,0; lc lr 1,3"
CLICKS = (
    Click(0, "left", Reveal(4, 0)),
    Click(100, "right", Flag(0, 0)),
    Click(200, "left", None),
    Click(300, "left", Reveal(1, 1)),
    Click(400, "left", Reveal(1, 0)),
    Click(500, "middle", Chord(1, 0)),
    Click(600, "left", Reveal(1, 3)),
)
RAWVF = "Width: 3\nHeight: 2\nMines: 1\nBoard:\n00*\n000\nEvents:\n0.00 lc (5 1)\n0.00 lr (5 1)\n"


@each_format
def test_each_format_gives_the_board_the_player_and_the_clicks(write):
    data = write(script(ROWS, GAME, result="lost"))
    replay = read_replay(data)
    assert (replay.layout, replay.player, replay.clicks) == (Layout.from_text(ROWS), "Ann", CLICKS)
    assert read_replay(memoryview(bytearray(data))) == replay
    assert read_board(data).layout == replay.layout


@pytest.mark.parametrize("size", [(8, 8, 10), (16, 16, 40), (30, 16, 99), (3, 40, 9)])
def test_all_formats_agree_on_whole_games(size):
    game = played(1, *size, slips=0)
    [replay] = {read_replay(write(game)) for write in WRITERS.values()}
    assert (replay.layout, replay.summary().result) == (game.layout, "won")


@each_format
@pytest.mark.parametrize("milliseconds", [255_000, 511_990, 4_000_000])
def test_a_long_pause(write, milliseconds):
    game = script("*.*.", "lc lr 1,0")
    game.events += [(milliseconds, code, 3, 0) for code in ("mv", "lc", "lr")]
    assert read_replay(write(game)).summary().milliseconds == milliseconds


@each_format
def test_a_mine_under_the_first_click_loses(write):
    summary = read_replay(write(script("*...", "lc lr 0,0; lc lr 3,0", result="lost"))).summary()
    assert (summary.result, summary.solved_three_bv, summary.left) == ("lost", 0, 1)


@pytest.mark.parametrize("format", ["avf", "rawvf", "rmv1", "evf3"])
@pytest.mark.parametrize(
    ("stored", "read"),
    [
        ("某人".encode(), "某人"),
        (b"Zo\xeb", "Zoë"),
        (b"\x81\xff", "\\x81ÿ"),
        *((name.encode("gbk"), name) for name in ("某人", "王鑫", "Li 左小龙", "李\u3000四")),
        *((name.encode("cp1251"), name) for name in ("Иван", "Пётр Ильин")),
        *((name.encode("cp1252"), name) for name in ("Sääski", "Émile", "Müller\xd72…", "Åsa Öst")),
        *((name.encode(), name) for name in ("Żółć", "Иван", "Ηλίας", "a\xd7b…", "Þórður")),
        ("Jan ää".encode(), "Jan ää"),
        (b"[b]\x1b[2Jx", "[b] [2Jx"),
        (b"", ""),
    ],
)
def test_a_name_in_any_encoding_is_text(format, stored, read):
    data = WRITERS[format](script(ROWS, GAME, result="lost", player=stored))
    assert read_replay(data).player == read


@pytest.mark.parametrize(
    ("format", "stated", "stored", "read"),
    [
        ("evf4", "gbk", "某某".encode("gbk"), "某某"),  # These bytes are valid UTF-8 too.
        ("evf4", "no such", b"Zo\xeb", "Zoë"),
        ("rmv1", "utf-8", b"Zo\xeb", "Zo\\xeb"),
        ("rmv2", None, b"Zo\xeb", "Zo\\xeb"),
        ("rmv2", None, "Jan ää".encode(), "Jan ää"),
    ],
)
def test_an_encoding_that_the_format_states_is_used(format, stated, stored, read):
    data = WRITERS[format](script(ROWS, GAME, result="lost", player=stored, encoding=stated))
    assert read_replay(data).player == read


@each_format
@pytest.mark.parametrize(("name", "encoding"), [("Ηλίας", "cp1253"), ("某某", "gbk")])
def test_the_caller_overrules_the_encoding(write, name, encoding):
    data = write(script(ROWS, GAME, result="lost", player=name.encode(encoding)))
    assert read_replay(data, encoding=encoding).player == name


@pytest.mark.parametrize("encoding", ["klingon", "hex", "idna", "", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(FormatError, match="no encoding"):
        read_replay(RAWVF, encoding=encoding)


def test_an_export_ends_in_a_bare_word_and_one_with_a_time_still_reads():
    won = read_replay(avf(played(1, slips=0)))
    assert write_replay(won).endswith(")\nwon\n")
    given_up = read_replay(avf(GIVEN_UP))
    timed = write_replay(given_up).replace("\nnonstandard", "\n0.000 nonstandard")
    assert read_replay(timed) == read_replay(write_replay(given_up)) == given_up


@pytest.mark.parametrize("name", ["rmv1", "rmv2", "evf3", "evf4"])
def test_early_flags(name):
    data = WRITERS[name](script(ROWS, "lc lr 4,0", early_flags=[(0, 0), (2, 2)]))
    assert read_replay(data).actions == (Flag(0, 0), Flag(2, 2), Reveal(4, 0))


@pytest.mark.parametrize("name", ["avf", "rmv1", "rmv2", "rawvf"])
@pytest.mark.parametrize("marks", [False, True])
def test_question_marks_are_on_where_the_file_says(name, marks):
    data = WRITERS[name](script(ROWS, "lc lr 4,0; rc rr rc rr rc rr 0,0", marks=marks))
    assert read_replay(data).clicks[-1].action == (None if marks else Flag(0, 0))


def test_the_second_codes_of_avf():
    game = script(ROWS, GAME + "; sc lr 0,0")
    assert read_replay(avf(game, AVF_KINDS | {"lr": 21, "rr": 145, "mr": 193})).clicks == CLICKS


@pytest.mark.parametrize("version", [3, 4])
def test_the_codes_of_evf_that_name_no_direction(version):
    game = script(ROWS, "l l 4,0; r r 0,0; m m 1,0; lc cc l r 1,0")
    actions = read_replay(evf(game, version)).actions
    assert actions == (Reveal(4, 0), Flag(0, 0), Chord(1, 0), Chord(1, 0))


def test_evf_passes_over_notes_and_the_names_of_a_converter():
    notes = b"\x51\0" + b"\xc8\0\0\0" + bytes(8) + b"\xc9\0\0\0text\0"
    replay = read_replay(evf(script(ROWS, GAME, encoding=""), 4, notes=notes))
    assert (replay.player, replay.clicks) == ("Ann", CLICKS)


@pytest.mark.parametrize(
    "text",
    [
        RAWVF.replace("Events:\n", ""),
        RAWVF.replace("Board:\n", ""),
        RAWVF.replace("Board:\n", "").replace("Events:\n", "0.000 start\n"),
        RAWVF.replace("\n", "\r\n"),
        RAWVF.replace("\n", " \n\n"),
        RAWVF.upper(),
        "Start time: 10:30:00\n" + RAWVF.replace("Mines: 1", "Mines: one"),
        RAWVF.rstrip(),
        RAWVF.replace("0.00 lc", "-0.044 lc").replace("(5 1)", "1 1 (5 1) (l)"),
        RAWVF.replace("0.00", "7,5") + "number0 1 1\n8.1 mv (3 3) ()\n",
        "SquareSize: 40\n" + RAWVF.replace("(5 1)", "(39 39)"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_ways_that_rawvf_is_written(text, encoding):
    layout = Layout.from_text("..*/...")
    for data in (text, text.encode(encoding)):
        replay = read_replay(data)
        assert (replay.layout, replay.clicks) == (layout, (Click(0, "left", Reveal(0, 0)),))
        assert read_board(data).layout == layout


def test_a_grid_with_a_header_keeps_its_start_and_its_own_cells():
    assert read_board("Start: 1,1\n" + RAWVF).start == (1, 1)
    assert read_board(RAWVF.replace("00*\n", "..*\n")).layout == Layout.from_text("..*/...")


def test_an_mbf_board_is_not_taken_for_a_replay():
    # These mines spell the start of an AVF summary, and the first is where AVF has its level.
    layout = Layout(200, 200, [(0, 3), (91, 48), (124, 49)])
    assert read_board(write_board(layout, "mbf")).layout == layout


LOST = script(ROWS, GAME, result="lost")
GIVEN_UP = script(ROWS, "lc lr 4,0")
# Its first move has lost its seconds.
END_TOO_SOON = avf(script(ROWS, "lc lr 4,0; mv mv mv mv lc lr 0,0")).replace(
    b"\1\0\1\3\x0a", b"\1\0\0\3\x0a", 1
)


@pytest.mark.parametrize(
    "data",
    [
        avf(GIVEN_UP).replace(b"T1.00", b"T99,00"),
        re.sub(rb"B\d+T", b"B2T", avf(GIVEN_UP)),
        evf(GIVEN_UP, 3)[:12] + (60_000).to_bytes(3) + evf(GIVEN_UP, 3)[15:],
        b"Time: 60.0\n" + rawvf(GIVEN_UP),
        rawvf(GIVEN_UP) + b"pressed 1 1",
        b"Program: FreeSweeper\n" + rawvf(GIVEN_UP) + b"9.000 nonstandard",
    ],
    ids=range(6),
)
def test_a_game_that_was_given_up_reads_whatever_time_and_solved_3bv_it_states(data):
    assert read_replay(data).actions == (Reveal(4, 0),)


def test_an_avf_may_start_far_to_the_right():
    assert read_replay(avf(script("*" + "." * 59, "lc lr 50,0"))).actions == (Reveal(50, 0),)


def test_an_evf_is_not_taken_for_an_avf():
    # Its count of mines lies where AVF has its level, and the name starts a summary.
    assert read_replay(evf(replace(LOST, player=b"[1|Ann]"), 2)).player == "[1|Ann]"


@pytest.mark.parametrize(("setting", "action"), [("On", Chord(1, 0)), ("Off", Reveal(1, 0))])
def test_a_left_click_on_a_number_chords_where_the_rawvf_says_so(setting, action):
    data = f"SuperClick: {setting}\n".encode() + rawvf(script(ROWS, "lc lr 4,0; lc lr 1,0"))
    assert read_replay(data).actions == (Reveal(4, 0), action)


@pytest.mark.parametrize(
    "data",
    [
        rmv(replace(LOST, mode=2), 1),
        evf(replace(LOST, mode=13, result="won"), 4),
        evf(LOST, 4, notes=b"\x64\0"),
        rawvf(replace(LOST, mode=2)),
    ],
    ids=["cheat", "recursive", "board events", "rawvf"],
)
def test_a_game_that_cannot_be_played_here_still_gives_its_board(data):
    assert read_board(data).layout == LOST.layout


@pytest.mark.parametrize(("version", "end"), [(3, b"\0"), (4, b"\0\0\x20")])
def test_an_evf_has_all_of_its_checksum_or_none(version, end):
    bare = evf(LOST, version)[: -len(end)]
    assert read_replay(bare + end + bytes(32)) == read_replay(bare + b"\0")
    with pytest.raises(FormatError, match="cut off"):
        read_replay(bare + end + bytes(31))


def test_an_export_that_lacks_any_of_its_clicks_is_refused():
    text = write_replay(read_replay(avf(script(ROWS, "lc lr 4,0; rc rr 0,0; rc rr 2,2"))))
    assert len(read_replay(text).clicks) == 3
    for length in range(len(text.rstrip())):
        with pytest.raises(FormatError):
            read_replay(text[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no replay"),
        ("..*\n...", "no replay"),
        (5, "text or bytes"),
        (b"\x11Minesweeper Clone 0.97" + bytes(50), "MVF"),
        (b"*rmv\0\3" + bytes(50), "version 3"),
        (rmv(replace(LOST, mode=2), 1), "cheat mode"),
        (evf(replace(LOST, mode=2), 3), "cheat mode"),
        (rawvf(replace(LOST, mode=2)), "cheat mode"),
        (rawvf(replace(LOST, mode=2)).replace(b"Cheat", b"Cheat (hinted)"), "cheat mode"),
        (evf(replace(LOST, mode=13), 4), "recursive"),
        *((rmv(replace(LOST, mode=mode), 2), "recursive") for mode in (11, 12, 13)),
        (evf(LOST, 4, notes=b"\x64\0"), "code 100"),
        (evf(LOST, 4, notes=b"\x30\0"), "code 48"),
        (avf(LOST, AVF_KINDS | {"rr": 2}), "code 2"),
        (rmv(replace(LOST, result="won"), 2), "was won, but its clicks leave it lost"),
        (evf(replace(LOST, result="won"), 3), "was won, but its clicks leave it lost"),
        (re.sub(rb"B\d+T", b"B21T", avf(LOST)), "states a 3BV of 21"),
        (avf(LOST).replace(b"\1\1\4\2", b"\1\6\4\2", 1), "off the 5x4 board"),
        (RAWVF.replace("Mines: 1", "Mines: 2"), "'mines: 2', but the board is 3x2/1"),
        ("SquareSize: big\n" + RAWVF, "whole number"),
        (RAWVF.replace("00*\n000\n", ""), "no board"),
        (RAWVF + "1.00 lc (5", "line 10"),
        (RAWVF.replace("00*", "0*0") + "1.0", "cut off"),
        ("Time: 30.5\n" + RAWVF, "stop before the game's end"),
        (END_TOO_SOON, "stop before the game's end"),
        (rmv(LOST, 1).replace(b"\x09\0\0", b"\x11\0\0", 1), "stop before the game's end"),
        ("Program: FreeSweeper\n" + RAWVF, "stop before the game's end"),
        (evf(played(1, slips=0), 4, notes=b"\0").replace(b"\4\x80", b"\4\0", 1), "stop before"),
        ("SquareSize: 0\n" + RAWVF, "0 pixels"),
        (RAWVF + "9.00 rc (40 1)\n2.00 rc (40 1)\n", "backwards"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 45 else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        read_replay(data)


@each_format
def test_a_cut_off_file_is_refused_unless_the_whole_game_is_there(write):
    data = write(script(ROWS, GAME, result="lost"))
    whole, refused = read_replay(data), 0
    for length in range(len(data)):
        try:
            assert read_replay(data[:length]) == whole
        except FormatError:
            refused += 1
    assert refused > 0.8 * len(data)


def damage(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        start = rng.randrange(min(len(data), rng.choice([40, 150, len(data)])))
        other = rng.choice([b"", b"\0", b"\xff", b"9" * 12, rng.randbytes(1), rng.randbytes(4)])
        data[start : start + rng.choice([0, 1, 1, 1, 4])] = other
    return bytes(data)


@each_format
def test_a_damaged_file_raises_nothing_but_format_error(write):
    data, rng, refused = write(played(2, 5, 5, 4)), random.Random(0), 0
    for _ in range(300):
        damaged = damage(data, rng)
        with suppress(FormatError):
            read_board(damaged)
        try:
            assert read_replay(damaged).summary().milliseconds >= 0
        except FormatError:
            refused += 1
    assert refused > 50
