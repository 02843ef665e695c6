"""One sitting at a game, whichever way it is shown."""
