"""The game that is being played: its clock, its save and its end.

A front end gets a `Session` from `new_games`, and sends it every click. These rules hold in each:

1. The history holds a game at most once. Every write follows a look at what is stored.
2. The clock runs exactly while the player can see a board in progress, and is stored with it.
3. Only the player ends a game, and a game that the player never touched leaves nothing behind.
4. An unhelped result is final.
5. What could not be stored is still owed, and the player is told.
6. A kind of game travels whole, as one `Kind`.
"""
