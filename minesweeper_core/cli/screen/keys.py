"""The keys of the game screen: what they do, how they are offered and how they are explained."""

from textual.binding import Binding, BindingType

from .key_bar import Key

# The keys that open a dialog. `priority` opens it before the next key is read, so that the next key
# goes to the dialog and not to the board.
OPENERS = [
    Binding("n", "new_game", priority=True),
    Binding("s", "saves", priority=True),
    Binding("i", "stats", priority=True),
    Binding("v", "replay", priority=True),
    Binding("question_mark", "help", priority=True),
]
BINDINGS: list[BindingType] = [
    *OPENERS,
    Binding("u", "undo"),
    Binding("r", "redo"),
    Binding("t", "hint"),
    Binding("w", "why"),
    Binding("p", "odds"),
    Binding("b", "pause"),
    Binding("N,f2", "next"),
    Binding("a", "again"),
    Binding("y", "copy_code"),
    Binding("Y", "copy_link"),
    Binding("escape", "cancel"),
    Binding("ctrl+c", "cancel_or_quit", priority=True),
    Binding("q", "quit"),
]

_LAST = Key("?", "Help", "help"), Key("q", "Quit", "quit")
WHILE_PLAYING = (
    Key("space", "Reveal", "click('reveal')"),
    Key("f", "Flag", "click('flag')"),
    Key("u", "Undo", "undo"),
    Key("r", "Redo", "redo", extra=True),
    Key("t", "Hint", "hint"),
    Key("w", "Why", "why", extra=True),
    Key("p", "Odds", "odds"),
    Key("b", "Pause", "pause"),
    Key("N", "Next", "next", extra=True),
    Key("a", "Again", "again", extra=True),
    Key("n", "New", "new_game"),
    Key("s", "Saves", "saves"),
    Key("i", "Stats", "stats", extra=True),
    *_LAST,
)
ONCE_OVER = (
    Key("N", "Next game", "next"),
    Key("a", "Again", "again"),
    Key("v", "Replay", "replay"),
    Key("u", "Undo", "undo"),
    Key("w", "Why", "why", extra=True),
    Key("y", "Copy code", "copy_code", extra=True),
    Key("i", "Stats", "stats"),
    Key("n", "New", "new_game"),
    Key("s", "Saves", "saves"),
    *_LAST,
)

HELP = """\
[b]left click, space[/]  reveal; on a number, chord
[b]right click, f[/]     flag or unflag; so does Ctrl with a left click
[b]middle click, c[/]    chord; so do both buttons
[b]arrows, h j k l[/]    move; H J K L move ten cells
[b]u[/] undo   [b]r[/] redo    [b]t[/] hint: where to look, then why, then the cell
[b]w[/]                  why the cell under the cursor is safe, or not
[b]p[/]                  odds of a mine: o is safe, ! a mine
[b]b[/]                  pause: the timer stops, the board hides
[b]N, F2[/]              next game, like this one
[b]a[/]                  this board again
[b]n[/] new    [b]s[/] saves   [b]i[/] statistics
[b]v[/] replay           [b]y[/] copy the share code, [b]Y[/] a link; after a game
[b]d[/]                  dark or light theme
[b]q[/]                  quit; every move is already saved"""
