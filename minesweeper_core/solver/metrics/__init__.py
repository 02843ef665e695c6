"""How much clicking a board takes: 3BV, ZiNi, openings and islands."""
