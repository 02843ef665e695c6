import pytest


@pytest.fixture
def tab(run, monkeypatch):
    """What bash is offered. Give the words as it cuts them, with `=` on its own."""

    def tab(*words):
        with monkeypatch.context() as shell:
            shell.setenv("_MINESWEEPER_COMPLETE", "complete_bash")
            shell.setenv("COMP_WORDS", "\n".join(["minesweeper", *words]))
            shell.setenv("COMP_CWORD", str(len(words)))
            result = run()
            assert result.err == ""
            return result.out.splitlines()

    return tab


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("sta", "stats"),
        ("--pol", "--policy"),
        ("--ver", "--version"),
        ("play --policy s", "spread symmetric"),
        ("--policy no", "no-guess"),
        ("play --policy = no", "no-guess"),
        ("generate --policy spread+s", "spread+symmetric"),
        ("play --policy spread -o c", "cap= cap=..."),
        ("play --policy no-guess -o level = h", "hard"),
        ("play -o level = easy --policy spread+no-guess -o ca", "cap= cap=..."),
        ("play --policy spread+no-guess -o spread.c", "spread.cap= spread.cap=..."),
        ("play --policy nothing -o x", ""),
    ],
)
def test_policies_and_their_options(tab, line, offers):
    assert tab(*line.split()) == offers.split()


def test_a_plugin_is_offered_unless_its_name_could_do_harm(tab, install):
    source = "@hookimpl\ndef place_mines(): return []"
    install("acme", source)
    install("ac$(me)", source, package="other")
    assert tab("play", "--policy", "ac") == ["acme"]


def test_a_file_is_offered_but_never_run(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mine.py", "other.py", "mine.txt"):
        (tmp_path / name).write_text("open('ran', 'w')")
    assert tab("play", "--policy", "no-guess+./mi") == ["no-guess+./mine.py"]
    assert tab("play", "--policy", "./mine.py+spread", "-o", "ca") == ["cap=", "cap=..."]
    assert not (tmp_path / "ran").exists()


def test_a_file_for_an_option(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "heart.txt").touch()
    assert tab("play", "--policy", "picture", "-o", "rows", "=@", "he") == ["@heart.txt"]


def test_zsh_shows_an_options_help_as_plain_words(run, install, monkeypatch, capsys):
    source = """
        from dataclasses import dataclass, field
        @dataclass(frozen=True)
        class Options:
            loud: bool = field(default=False, metadata={"help": "Shouts `id` $(id)"})
        @hookimpl
        def describe_policy(): return PolicyInfo(options=Options)
        @hookimpl
        def weigh_cells(): return {}
    """
    install("acme", source)
    monkeypatch.setenv("_MINESWEEPER_COMPLETE", "complete_zsh")
    monkeypatch.setenv("_TYPER_COMPLETE_ARGS", "minesweeper play --policy acme -o loud=t")
    with pytest.raises(SystemExit):
        run()
    assert '"loud=true":"Shouts id id"' in capsys.readouterr().out


def test_save_names(run, tab):
    run("play", "--name", "two words")
    assert tab("resume", "") == tab("saves", "--delete", "t") == ["two\\ words"]
    assert tab("resume", '"two w') == ["two words"]
