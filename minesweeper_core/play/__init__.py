"""A person's game, whichever front end shows it. It knows no terminal, disk or signal.

A front end gets a `Session` from `new_games`, and sends it every click. What outlives a session
goes to a `Store`, which the front end provides. Messages name no key and no shell command.
"""
