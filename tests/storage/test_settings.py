import shutil
from pathlib import Path

import pytest

from minesweeper_core import PRESETS, Spec
from minesweeper_core.cli.home import save_folder
from minesweeper_core.cli.playing import launch
from minesweeper_core.play.kinds import Kind
from minesweeper_core.play.store import Settings
from minesweeper_core.series import Choices

SAMPLE = Path(__file__).parent / "samples" / "folder-1.1" / "settings"
CHOICES = Choices(Spec(16, 16, 40), "no-guess", {"level": "easy"}, "opening")


@pytest.fixture
def file(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLE, home))


@pytest.fixture
def full_screen(run, monkeypatch):
    """Start as on a terminal, and give the size, policy and theme that the screen would get."""
    monkeypatch.setattr(launch, "is_full_screen", lambda plain: not plain)
    started = []

    def note(session, theme, **_):
        start.notices = " ".join(session.take_notices())
        started.append((str(session.game.spec), session.game.setup.policy, theme))

    monkeypatch.setattr(launch, "run", note)

    def start(*flags):
        run(*flags)
        return started.pop()

    return start


def test_version_1(file):
    assert save_folder().settings() == Settings(Kind(CHOICES), "light")


def test_each_setting_is_changed_alone(file):
    save_folder().remember(theme="dark")
    assert save_folder().settings() == Settings(Kind(CHOICES), "dark")
    save_folder().remember(kind=Kind(Choices(PRESETS["expert"])))
    assert save_folder().settings() == Settings(Kind(Choices(PRESETS["expert"])), "dark")
    assert save_folder().names() == []


@pytest.mark.parametrize(
    "flags", ["--plain", "--seed 1", "--first-click safe", "--click 1,1", "--policy random"]
)
def test_they_apply_only_full_screen_with_no_board_flag(file, full_screen, flags):
    assert full_screen() == full_screen("--name", "x") == ("16x16/40", "no-guess", "light")
    assert full_screen(*flags.split()) == ("9x9/10", "random", None)


def test_flags_are_remembered_but_not_a_single_board(full_screen):
    full_screen("--preset", "expert", "--policy", "spread")
    for flags in (
        "--seed 1",
        "--daily",
        "--board *.",
        "--policy fixed -o layout=*.",
        "--plain --mines 3",
    ):
        full_screen(*flags.split())
    assert full_screen() == ("30x16/99", "spread", None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("}", "", "settings"),
        ('"version": 1', '"version": 2', "newer version"),
        ("16,", '"wide",', "kind of game is not valid"),
        ("40", "4000", "mines"),
        ("no-guess", "gone", "no policy called 'gone'"),
    ],
)
def test_bad_settings_get_a_warning_and_beginner(file, full_screen, old, new, message):
    text = file.read_text().replace(old, new)
    file.write_text(text)
    assert full_screen()[:2] == ("9x9/10", "random")
    assert message in full_screen.notices
    assert file.read_text() == text


def test_a_choice_sets_damaged_settings_aside_and_is_stored(file):
    file.write_text("{")
    [notice] = save_folder().remember(theme="dark")
    [kept] = file.parent.glob("*/settings")
    assert (save_folder().settings().theme, kept.read_text()) == ("dark", "{")
    assert str(kept.parent) in notice


def test_newer_settings_stay_and_the_player_is_told(file):
    file.write_text(text := file.read_text().replace('"version": 1', '"version": 2'))
    [notice] = save_folder().remember(theme="dark")
    assert ("cannot be remembered" in notice, file.read_text()) == (True, text)


def test_the_rule_for_guesses_is_remembered_with_the_board(file, full_screen):
    full_screen("--guesses", "strict")
    assert save_folder().settings() == Settings(Kind(CHOICES, "strict"), "light")
    full_screen("--preset", "expert")
    assert save_folder().settings().kind.guesses == "ordinary"


def test_a_policy_file_is_not_remembered(file, full_screen, tmp_path, monkeypatch):
    monkeypatch.setattr("minesweeper_core.placement.registry._loaded", {})
    (tmp_path / "any.py").write_text("from minesweeper_plugins.seeded_random import place_mines")
    assert full_screen("--policy", tmp_path / "any.py")[1] == "any.py"
    assert save_folder().settings().kind.choices == CHOICES
