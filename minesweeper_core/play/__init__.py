"""A person's games, whichever front end shows them. This package knows no terminal, disk or signal.

`live` is the game that is being played, and `study` looks back on games. What outlives a program
goes to a `Store`, which the front end provides. Messages name no key and no shell command.
"""
