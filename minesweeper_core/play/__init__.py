"""A person's game, whichever front end shows it. It knows no terminal, disk or signal."""
