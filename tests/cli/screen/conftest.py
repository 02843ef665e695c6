import pytest


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    """The screen looks the same, whichever terminal runs the tests."""
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
